package dev.gyre.http.tls;

import static dev.gyre.http.tls.Ends.readText;
import static dev.gyre.http.tls.Ends.readToEnd;
import static dev.gyre.http.tls.Ends.run;
import static dev.gyre.http.tls.Ends.tcp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.tls.TlsContext.Version;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UnixServer;
import dev.gyre.loop.net.UnixSocket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.io.TempDir;

class TlsStreamTest {
  @LoopTest
  void eitherSideCanGoOnWritingAfterTheOtherHasEnded(EventLoop loop) {
    run(
        loop,
        () -> {
          for (Version version : Version.values()) {
            Ends<TlsSocket> forward = tcp(loop).secure(version);
            exchange(forward.client(), forward.server(), 1 << 20);
            Ends<TlsSocket> backward = tcp(loop).secure(version);
            exchange(backward.server(), backward.client(), 10);
          }
        });
  }

  @LoopTest
  void runsInsideItself(EventLoop loop) {
    run(
        loop,
        () -> {
          for (Version version : Version.values()) {
            Ends<TlsSocket> inner = tcp(loop).secure(version).secure();
            exchange(inner.client(), inner.server(), 4 << 20);
          }
        });
  }

  @LoopTest
  void runsOverAUnixSocket(EventLoop loop, @TempDir Path folder) {
    run(
        loop,
        () -> {
          Deferred<UnixSocket> accepted = new Deferred<>(loop);
          try (UnixServer server = UnixServer.create(loop, accepted::resolve)) {
            server.listen(folder.resolve("s"));
            UnixSocket client = UnixSocket.connect(loop, folder.resolve("s")).await();
            Ends<TlsSocket> ends = new Ends<>(client, accepted.promise().await()).secure();
            exchange(ends.client(), ends.server(), 1 << 20);
          }
        });
  }

  @LoopTest
  void takesCiphertextAByteAtATime(EventLoop loop) {
    run(
        loop,
        () -> {
          for (Version version : Version.values()) {
            try (Ends<TcpSocket> near = tcp(loop);
                Ends<TcpSocket> far = tcp(loop)) {
              Promise<Void> up = trickle(near.server(), far.client());
              Promise<Void> down = trickle(far.client(), near.server());
              Ends<TlsSocket> ends = new Ends<>(near.client(), far.server()).secure(version);
              assertThat(ends.server().serverName()).contains("localhost");
              exchange(ends.client(), ends.server(), 2000);
              up.await();
              down.await();
            }
          }
        });
  }

  @LoopTest
  void aReaderThatWaitsHoldsTheWriterBack(EventLoop loop) {
    run(
        loop,
        () -> {
          Ends<TcpSocket> tcp = tcp(loop);
          tcp.client().setBufferSizes(65536, 65536);
          tcp.server().setBufferSizes(65536, 65536);
          try (Ends<TlsSocket> ends = tcp.secure()) {
            byte[] sent = noise(8 << 20);
            assertThat(ends.client().write(ByteBuffer.wrap(sent))).isFalse();
            for (int turn = 0; turn < 500; turn++) {
              nextIteration(loop);
            }
            assertThat(ends.client().bufferedBytes()).isGreaterThan(7 << 20);
            assertThat(tcp.client().bufferedBytes()).isLessThan(70 << 10);
            assertThat(tcp.server().isActive()).isFalse();
            ends.client().onDrain(ends.client()::end);
            assertThat(readToEnd(ends.server())).isEqualTo(sent);
          }
        });
  }

  @LoopTest
  void closingAfterAWritesCallbackLosesNothing(EventLoop loop) {
    run(
        loop,
        () -> {
          for (int size : new int[] {1, 40_000, 3_000_001}) {
            Ends<TcpSocket> tcp = tcp(loop);
            tcp.server().setBufferSizes(4096, 65536);
            try (Ends<TlsSocket> ends = tcp.secure()) {
              byte[] sent = noise(size);
              ends.server().write(ByteBuffer.wrap(sent), _ -> ends.server().close());
              assertThat(readToEnd(ends.client())).isEqualTo(sent);
              assertThat(tcp.server().isClosed()).isTrue();
            }
          }
        });
  }

  @LoopTest
  void closingCancelsAWaitingWrite(EventLoop loop) {
    run(
        loop,
        () -> {
          try (Ends<TlsSocket> ends = tcp(loop).secure()) {
            Promise<Void> sent = ends.client().send(ByteBuffer.allocate(32 << 20));
            ends.client().transport().close();
            assertThatThrownBy(sent::await).hasMessageStartingWith("ECANCELED");
            closed(ends.client());
          }
        });
  }

  @LoopTest
  void aForgedRecordIsAProtocolErrorAfterTheDataBeforeIt(EventLoop loop) {
    run(
        loop,
        () -> {
          for (Version version : Version.values()) {
            try (Ends<TlsSocket> ends = tcp(loop).secure(version)) {
              ends.client().write("sound");
              ends.client()
                  .transport()
                  .write(ByteBuffer.allocate(45).put(new byte[] {23, 3, 3, 0, 40}).clear());
              assertThat(readText(ends.server())).isEqualTo("sound");
              assertThatThrownBy(() -> ends.server().read().await())
                  .hasCauseInstanceOf(SSLException.class)
                  .isInstanceOfSatisfying(
                      SystemException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.EPROTO));
              assertThat(ends.server().transport().isClosed()).isTrue();
            }
          }
        });
  }

  @LoopTest
  void aForgedAlertIsAProtocolErrorAndNoEnd(EventLoop loop) {
    run(
        loop,
        () -> {
          for (boolean toClient : new boolean[] {true, false}) {
            try (Ends<TlsSocket> ends = tcp(loop).secure(Version.TLS_1_2)) {
              TlsSocket from = toClient ? ends.server() : ends.client();
              TlsSocket to = toClient ? ends.client() : ends.server();
              from.onError(_ -> {}).write("sound");
              from.transport().write(forgedAlert());
              assertThat(readText(to)).isEqualTo("sound");
              assertThatThrownBy(() -> to.read().await())
                  .isInstanceOfSatisfying(
                      SystemException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.EPROTO));
            }
          }
        });
  }

  @LoopTest
  void aHalfOpenSocketLearnsOfAForgedAlertAsItEnds(EventLoop loop) {
    run(
        loop,
        () -> {
          try (Ends<TlsSocket> ends = tcp(loop).secure(Version.TLS_1_2)) {
            Deferred<SystemException> failure = new Deferred<>(loop);
            ends.server().setAllowHalfOpen(true).onError(failure::resolve);
            ends.client().transport().write(forgedAlert());
            assertThat(ends.server().read().await()).isNull();
            ends.server().end();
            assertThat(failure.promise().await().code()).isEqualTo(ErrorCode.EPROTO);
          }
        });
  }

  @LoopTest
  void aServerCanReplyAsItHearsOfTheClientsEnd(EventLoop loop) {
    run(
        loop,
        () -> {
          try (Ends<TlsSocket> ends = tcp(loop).secure(Version.TLS_1_2)) {
            ends.client().end();
            assertThat(readToEnd(ends.server())).isEmpty();
            ends.server().write("last word");
            assertThat(readToEnd(ends.client())).asString().isEqualTo("last word");
          }
        });
  }

  @LoopTest
  void aResetIsTheStreamsError(EventLoop loop) {
    run(
        loop,
        () -> {
          Ends<TcpSocket> tcp = tcp(loop);
          try (Ends<TlsSocket> ends = tcp.secure()) {
            tcp.client().reset();
            assertThatThrownBy(() -> ends.server().read().await())
                .hasMessageStartingWith("ECONNRESET");
          }
        });
  }

  @LoopTest
  void keepsTheLoopAliveOnlyWhileItReadsAndIsReferenced(EventLoop loop) {
    var made = loop.async(() -> tcp(loop).secure()).toCompletableFuture();
    loop.run();
    try (Ends<TlsSocket> ends = made.resultNow()) {
      ends.client().onData(_ -> {});
      assertThat(loop.isAlive()).isTrue();
      ends.client().unref();
      loop.run();
      assertThat(ends.client().isActive()).isTrue();
      assertThat(loop.isAlive()).isFalse();
    }
  }

  /** Sends one way and ends, then the other way, and sees both close by themselves. */
  private static void exchange(TlsSocket first, TlsSocket second, int size) {
    byte[] sent = noise(size);
    second.setAllowHalfOpen(true);
    first.write(ByteBuffer.wrap(sent));
    first.end();
    assertThat(readToEnd(second)).isEqualTo(sent);
    nextIteration(first.loop());
    second.write(ByteBuffer.wrap(sent));
    second.end();
    assertThat(readToEnd(first)).isEqualTo(sent);
    closed(first.transport());
    closed(second.transport());
  }

  private static ByteBuffer forgedAlert() {
    return ByteBuffer.allocate(31).put(new byte[] {21, 3, 3, 0, 26}).clear();
  }

  private static Promise<Void> trickle(StreamHandle from, StreamHandle to) {
    from.setAllowHalfOpen(true).onError(_ -> {});
    return from.loop()
        .async(
            () -> {
              // The reader may close as soon as it has seen close_notify.
              for (ByteBuffer data; (data = from.read().recover(_ -> null).await()) != null; ) {
                for (int at = 0; at < data.limit(); at++) {
                  to.write(data.slice(at, 1));
                  nextIteration(from.loop());
                }
              }
              to.end();
            });
  }

  private static void closed(StreamHandle stream) {
    Deferred<Void> closed = new Deferred<>(stream.loop());
    stream.onClose(() -> closed.resolve(null));
    closed.promise().await();
  }

  private static void nextIteration(EventLoop loop) {
    Deferred<Void> next = new Deferred<>(loop);
    loop.setImmediate(() -> next.resolve(null));
    next.promise().await();
  }

  private static byte[] noise(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }
}
