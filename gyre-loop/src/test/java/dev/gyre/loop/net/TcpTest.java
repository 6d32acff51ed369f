package dev.gyre.loop.net;

import static dev.gyre.loop.net.Connections.connected;
import static dev.gyre.loop.net.Connections.listen;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;

class TcpTest {
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

  /** More than the kernel buffers of a connection hold. */
  private static final int FLOOD = 32 << 20;

  private final List<String> log = new ArrayList<>();

  @LoopTest
  void bytesArriveInOrderThroughAnEchoWithBackpressure(EventLoop loop) {
    Random random = new Random(1);
    byte[] sent = new byte[FLOOD];
    random.nextBytes(sent);
    ByteBuffer received = ByteBuffer.allocate(FLOOD);
    connected(
        loop,
        (client, peer) -> {
          peer.pipe(peer);
          for (int at = 0, size; at < sent.length; at += size) {
            size = Math.min(sent.length - at, 1 + random.nextInt(1 << random.nextInt(19)));
            client.write(ByteBuffer.wrap(sent, at, size));
          }
          client.end();
          for (ByteBuffer data = client.read().await(); data != null; ) {
            assertThat(peer.bufferedBytes()).isLessThan(128 * 1024);
            received.put(data);
            data = client.read().await();
          }
        });
    assertThat(received.flip().mismatch(ByteBuffer.wrap(sent))).isEqualTo(-1);
  }

  @LoopTest
  void aPausedReaderHoldsTheWriterBackAndEndDoesNotOvertakeData(EventLoop loop) {
    long[] total = {0};
    connected(
        loop,
        (client, peer) -> {
          client.pause();
          client.onData(data -> total[0] += data.remaining());
          client.onEnd(() -> log.add("end after " + total[0]));
          ByteBuffer data = ByteBuffer.allocate(FLOOD);
          assertThat(peer.write(data)).isFalse();
          assertThat(data.remaining()).isEqualTo(FLOOD);
          peer.onDrain(() -> log.add("drain")).onDrain(peer::end).resume();
          iterations(loop, 20);
          assertThat(total[0]).isZero();
          assertThat(peer.bufferedBytes()).isPositive();
          client.resume();
        });
    assertThat(log).containsExactly("drain", "end after " + FLOOD);
  }

  @LoopTest
  void aHalfOpenSocketRepliesAfterThePeerHasEnded(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          peer.setAllowHalfOpen(true);
          client.write("question");
          client.end();
          log.add(readAll(peer));
          iterations(loop, 3);
          peer.write("answer");
          peer.end(error -> log.add("ended: " + error));
          log.add(readAll(client));
        });
    assertThat(log).containsExactly("question", "ended: null", "answer");
  }

  @LoopTest
  void aReplyRightAtTheEndIsSentAndALaterOneFailsWithoutThrowing(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          client.end();
          assertThatThrownBy(() -> client.write("x")).isInstanceOf(IllegalStateException.class);
          readAll(peer);
          peer.write("in time");
          log.add(readAll(client));
          peer.write(ByteBuffer.allocate(1), error -> log.add(error.code().name()));
        });
    assertThat(log).containsExactly("in time", "ECANCELED");
  }

  @LoopTest
  void aWriteCallsBackInThePendingPhaseAndNeverInline(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          loop.setImmediate(() -> log.add("immediate"));
          client.write(ByteBuffer.allocate(1), error -> log.add("written: " + error));
          loop.nextTick(() -> log.add("tick"));
          iterations(loop, 1);
          client.close();
          peer.close();
        });
    assertThat(log).containsExactly("tick", "written: null", "immediate");
  }

  @LoopTest
  void aResetFailsEveryWaitingWriteOnceBeforeTheClose(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          client.onError(error -> log.add("error " + error.code()));
          client.onClose(() -> log.add("close"));
          for (int i = 0; i < 2; i++) {
            client.write(ByteBuffer.allocate(FLOOD), error -> log.add("write " + error.code()));
          }
          peer.reset();
        });
    assertThat(log)
        .containsExactly("write ECONNRESET", "write ECONNRESET", "error ECONNRESET", "close");
  }

  @LoopTest
  void closingCancelsWhatWaits(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          client.write(ByteBuffer.allocate(1), error -> log.add("sent " + error));
          client.write(ByteBuffer.allocate(FLOOD), error -> log.add("write " + error.code()));
          client.end(error -> log.add("end " + error.code()));
          client.onClose(() -> log.add("close"));
          Promise<ByteBuffer> read = client.read();
          client.close();
          client.close();
          peer.close();
          assertThatThrownBy(read::await).hasMessageContaining("ECANCELED");
        });
    assertThat(log).containsExactly("sent null", "write ECANCELED", "end ECANCELED", "close");
  }

  @LoopTest
  void anErrorWithNoListenerIsUncaught(EventLoop loop) {
    assertThatThrownBy(
            () ->
                connected(
                    loop,
                    (client, peer) -> {
                      client.resume();
                      peer.reset();
                    }))
        .isInstanceOfSatisfying(
            SystemException.class,
            error -> assertThat(error.code()).isEqualTo(ErrorCode.ECONNRESET));
  }

  @LoopTest
  void aCancelledReadLosesNothing(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          assertThatThrownBy(() -> client.read().timeout(Duration.ZERO).await())
              .hasMessageContaining("TimeoutException");
          peer.write("kept");
          peer.end();
          peer.resume();
          log.add(readAll(client));
        });
    assertThat(log).containsExactly("kept");
  }

  @LoopTest
  void connectFallsBackToTheNextAddress(EventLoop loop) {
    TcpServer server = listen(loop, peer -> peer.resume());
    int port = server.address().getPort();
    new Connector<>(loop, null, TcpSocket::new)
        .connect(
            List.of(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.2"), port), server.address()))
        .thenAccept(
            client -> {
              assertThat(client.remoteAddress()).isEqualTo(server.address());
              log.add("connected");
              client
                  .setNoDelay(true)
                  .setTypeOfService(0x20)
                  .setKeepAlive(Duration.ofMinutes(1))
                  .close();
              server.close();
            });
    loop.run();
    assertThat(log).containsExactly("connected");
  }

  @LoopTest
  void connectCanBeCancelledOrEndedByClosingTheLoop(EventLoop loop) {
    TcpServer server = listen(loop, TcpSocket::close);
    Promise<TcpSocket> cancelled = TcpSocket.connect(loop, server.address());
    var outcome = cancelled.toCompletableFuture();
    assertThat(cancelled.cancel()).isTrue();
    var unfinished = TcpSocket.connect(loop, "localhost", 1).toCompletableFuture();
    loop.close();
    assertThatThrownBy(outcome::join).isInstanceOf(CancellationException.class);
    assertThat(unfinished).isCompletedExceptionally();
  }

  @LoopTest
  void namesAreLookedUpAndBadOnesFailWithTheirName(EventLoop loop) {
    loop.async(
        () -> {
          assertThat(Dns.lookup(loop, "localhost").await()).contains(LOOPBACK);
          assertThat(Dns.reverseLookup(loop, LOOPBACK).await()).isNotBlank();
          for (String bad : List.of("", "localhost\0.example", "no..name")) {
            assertThatThrownBy(TcpSocket.connect(loop, bad, 80)::await)
                .hasMessage("EAI_NONAME: unknown node or service, getaddrinfo '" + bad + "'");
            log.add(bad);
          }
        });
    loop.run();
    assertThat(log).hasSize(3);
  }

  private static String readAll(TcpSocket socket) {
    StringBuilder text = new StringBuilder();
    for (ByteBuffer data = socket.read().await(); data != null; data = socket.read().await()) {
      text.append(UTF_8.decode(data));
    }
    return text.toString();
  }

  private static void iterations(EventLoop loop, int count) {
    for (int i = 0; i < count; i++) {
      Deferred<Void> next = new Deferred<>(loop);
      loop.setImmediate(() -> next.resolve(null));
      next.promise().await();
    }
  }
}
