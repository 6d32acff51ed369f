package dev.gyre.loop.backend;

import static dev.gyre.loop.net.Connections.connected;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.Connections;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only this back end has: a ring that belongs to one thread, and buffers that run out. */
@EnabledOnOs(OS.LINUX)
class UringTest {
  @Test
  void fallsBackWhereAContainerRefusesIt() {
    onAnotherThread(
        () -> {
          refuseRingsOnThisThread();
          try (var loop = EventLoop.builder().backend(BackendKind.URING).build()) {
            assertThat(loop.backend()).isEqualTo(BackendKind.EPOLL);
            connected(
                loop,
                (client, peer) -> {
                  client.write("served");
                  assertThat(US_ASCII.decode(peer.read().await()).toString()).isEqualTo("served");
                  client.close();
                  peer.close();
                });
          }
        });
  }

  @Test
  void aLoopThatMovesToAnotherThreadKeepsWhatItHasRead() throws Exception {
    try (var loop = withRing()) {
      List<TcpSocket> accepted = new ArrayList<>();
      var received = new StringBuilder();
      TcpServer server = Connections.listen(loop, accepted::add);
      try (var one = connect(server);
          var two = connect(server)) {
        while (accepted.size() < 2) {
          loop.runOnce();
        }
        server.close();
        for (TcpSocket socket : accepted) {
          socket.onData(
              data -> {
                received.append(US_ASCII.decode(data));
                if (received.length() == 1) {
                  accepted.forEach(TcpSocket::pause);
                }
              });
        }
        loop.runNoWait();
        one.getOutputStream().write('a');
        two.getOutputStream().write('a');
        while (received.isEmpty()) {
          loop.runOnce();
        }
        assertThat(received).hasToString("a");
        two.getOutputStream().write('a');
      }
      loop.execute(() -> accepted.forEach(TcpSocket::resume));
      onAnotherThread(loop::run);
      assertThat(received).hasToString("aaa");
      assertThat(loop.backend()).isEqualTo(BackendKind.EPOLL);
    }
  }

  @Test
  void moreConnectionsThanBuffersAreAllRead() throws Exception {
    List<Socket> clients = new ArrayList<>();
    try (var loop = withRing()) {
      List<TcpSocket> accepted = new ArrayList<>();
      int[] sum = {0};
      TcpServer server = Connections.listen(loop, accepted::add);
      while (clients.size() < 1100) {
        clients.add(connect(server));
        while (accepted.size() < clients.size()) {
          loop.runOnce();
        }
      }
      server.close();
      accepted.forEach(socket -> socket.onData(data -> sum[0] += data.remaining()));
      loop.runNoWait();
      for (Socket client : clients) {
        client.getOutputStream().write(new byte[3]);
        client.shutdownOutput();
      }
      loop.run();
      assertThat(sum[0]).isEqualTo(3 * clients.size());
    } finally {
      for (Socket client : clients) {
        client.close();
      }
    }
  }

  @Test
  void thePeerSeesACloseThatAnAsyncFunctionMakes() {
    try (var loop = withRing()) {
      connected(
          loop,
          (client, peer) -> {
            peer.write(ByteBuffer.allocate(1));
            client.read().await();
            client.onData(_ -> {});
            peer.send(ByteBuffer.allocate(0)).await();
            client.close();
            assertThat(peer.read().await()).isNull();
            peer.close();
          });
      assertThat(loop.backend()).isEqualTo(BackendKind.URING);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aResetThatCameWithTheLastBytesIsNoticed(boolean isReading) throws Exception {
    try (var loop = withRing()) {
      List<String> events = new ArrayList<>();
      TcpServer server =
          Connections.listen(
              loop,
              socket ->
                  socket
                      .onData(data -> events.add(US_ASCII.decode(data).toString()))
                      .onError(error -> events.add(error.code().name())));
      try (var client = connect(server)) {
        loop.runOnce();
        server.close();
        if (isReading) {
          loop.runNoWait();
        }
        client.getOutputStream().write('a');
        client.setSoLinger(true, 0);
      }
      loop.run();
      assertThat(events).containsExactly("a", "ECONNRESET");
    }
  }

  private static EventLoop withRing() {
    EventLoop loop = EventLoop.builder().backend(BackendKind.URING).build();
    boolean hasRing = loop.backend() == BackendKind.URING;
    if (!hasRing) {
      loop.close();
    }
    assumeTrue(hasRing, "this system refuses io_uring");
    return loop;
  }

  private static Socket connect(TcpServer server) throws Exception {
    return new Socket(server.address().getAddress(), server.address().getPort());
  }

  private static void onAnotherThread(Runnable action) {
    CompletableFuture.runAsync(action, Thread.ofPlatform()::start).join();
  }

  /** As Docker's default seccomp profile does. The filter ends with the thread. */
  @SuppressWarnings("restricted")
  private static void refuseRingsOnThisThread() {
    Linker linker = Linker.nativeLinker();
    MethodHandle prctl =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("prctl"),
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    long loadNumber = 0x20;
    long skipOneUnlessSetup = 425L << 32 | 1 << 24 | 0x15;
    long returnEperm = 0x0005_0001L << 32 | 0x06;
    long returnAllow = 0x7fff_0000L << 32 | 0x06;
    long setNoNewPrivileges = 38;
    long setSeccomp = 22;
    long filterMode = 2;
    try (var arena = Arena.ofConfined()) {
      MemorySegment filter =
          arena.allocateFrom(JAVA_LONG, loadNumber, skipOneUnlessSetup, returnEperm, returnAllow);
      long program = arena.allocateFrom(JAVA_LONG, 4, filter.address()).address();
      assertThat((int) prctl.invokeExact(setNoNewPrivileges, 1L, 0L, 0L, 0L)).isZero();
      assertThat((int) prctl.invokeExact(setSeccomp, filterMode, program, 0L, 0L)).isZero();
    } catch (Throwable failure) {
      throw new AssertionError(failure);
    }
  }
}
