package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.core.BackendChoice;
import dev.gyre.loop.net.Dns;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.spi.NamedWork;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each test is the Java counterpart of the program of the same name in gyre-node's programs/core.
 */
class CoreProgramsTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final List<String> log = new ArrayList<>();
  private int count;

  @TempDir Path folder;

  @LoopTest
  void awaitDoesNotUnblock(EventLoop loop) throws IOException {
    Path file = Files.writeString(folder.resolve("page"), "text");
    loop.async(
        () -> {
          log.add("sync read " + loop.files().sync().readString(file));
          Promise.resolve(loop, 0).await();
          log.add("resumed as a promise job");
          loop.queueMicrotask(() -> log.add("job"));
          log.add("async read " + loop.files().readString(file).await());
        });
    loop.nextTick(logs("tick"));
    log.add("end of script");
    loop.run();
    assertThat(log)
        .containsExactly(
            "sync read text",
            "end of script",
            "tick",
            "resumed as a promise job",
            "job",
            "async read text");
  }

  @LoopTest
  void blockedAfterArming(EventLoop loop) {
    loop.setTimeout(logs("armed before the block"), 30);
    block(loop, 30);
    loop.setImmediate(logs("first iteration"));
    loop.run();
    assertThat(log).containsExactly("armed before the block", "first iteration");
  }

  @LoopTest
  void blockedBeforeArming(EventLoop loop) {
    block(loop, 30);
    long armed = loop.core.backend.nanoTime();
    loop.setTimeout(
        () -> count = (int) Duration.ofNanos(loop.core.backend.nanoTime() - armed).toMillis(), 30);
    loop.run();
    assertThat(count).isGreaterThanOrEqualTo(30);
  }

  @LoopTest
  void closeIsTheLastPhase(EventLoop loop) {
    TcpServer server =
        TcpServer.create(
            loop,
            socket -> {
              loop.setTimeout(logs("timer"), 1);
              socket.onClose(logs("close"));
              socket.close();
              loop.setImmediate(logs("immediate"));
              loop.nextTick(logs("tick"));
              block(loop, 2);
            });
    TcpSocket.connect(loop, server.listen(ANY_PORT).address())
        .thenAccept(client -> client.onEnd(server::close).resume());
    loop.run();
    assertThat(log).containsExactly("tick", "immediate", "close", "timer");
  }

  @LoopTest
  void emitFromConstructor(EventLoop loop) {
    Event<String> ready = new Event<>("ready");
    class Source extends EventEmitter {
      Source() {
        log.add("heard at once: " + emit(ready, "early"));
        loop.nextTick(() -> log.add("heard a tick later: " + emit(ready, "late")));
      }
    }
    new Source().once(ready, when -> log.add("ready " + when));
    loop.run();
    assertThat(log)
        .containsExactly("heard at once: false", "ready late", "heard a tick later: true");
  }

  @LoopTest
  void errorsCarryCodes(EventLoop loop) {
    Path absent = folder.resolve("absent.txt");
    TcpServer server = TcpServer.create(loop, TcpSocket::close).listen(ANY_PORT);
    InetSocketAddress nobody = server.address();
    server.close();
    List<Promise<?>> failing =
        List.of(loop.files().readString(absent), TcpSocket.connect(loop, nobody));
    List<SystemException> errors = new ArrayList<>();
    Promise.<Object>allSettled(loop, failing)
        .thenAccept(
            all ->
                all.forEach(
                    one -> errors.add((SystemException) ((Settled.Rejected<?>) one).reason())));
    loop.run();
    assertThat(errors.getFirst())
        .hasMessage("ENOENT: no such file or directory, open '" + absent + "'");
    assertThat(errors).extracting(error -> error.code().errno()).containsExactly(-2, -111);
    assertThat(errors).extracting(SystemException::syscall).containsExactly("open", "connect");
    assertThat(errors.getLast().address()).contains(nobody);
  }

  @LoopTest
  void immediateBeforeTimerInIo(EventLoop loop) {
    loop.files()
        .stat(folder)
        .thenAccept(
            _ -> {
              loop.setTimeout(logs("timeout"), 0);
              loop.setImmediate(logs("immediate"));
              block(loop, 2);
            });
    loop.run();
    assertThat(log).containsExactly("immediate", "timeout");
  }

  @LoopTest
  void listeningIsATick(EventLoop loop) {
    TcpServer server = TcpServer.create(loop, TcpSocket::close).listen(ANY_PORT);
    TcpServer rival = TcpServer.create(loop, TcpSocket::close);
    loop.setImmediate(logs("immediate"));
    loop.queueMicrotask(logs("promise"));
    server.onListening(
        () -> {
          log.add("listening");
          rival.listen(server.address());
          rival.onError(
              error -> {
                log.add(error.code() + " " + error.syscall());
                server.close();
                rival.close();
              });
        });
    log.add("end of script");
    loop.run();
    assertThat(log)
        .containsExactly("end of script", "listening", "EADDRINUSE listen", "promise", "immediate");
  }

  @LoopTest
  void liveness(EventLoop loop) {
    loop.setInterval(logs("an unreferenced timer kept the loop alive"), 20_000).unref();
    try (TcpServer server = TcpServer.create(loop, TcpSocket::close).listen(ANY_PORT)) {
      server.unref();
      loop.setTimeout(logs("unreferenced"), 1).unref();
      loop.setTimeout(logs("referenced"), 20);
      loop.run();
      assertThat(loop.isAlive()).isFalse();
      loop.files().stat(folder).thenAccept(_ -> log.add("revived"));
      assertThat(loop.isAlive()).isTrue();
      loop.run();
    }
    assertThat(log).containsExactly("unreferenced", "referenced", "revived");
  }

  @LoopTest
  void microtasksAfterEachCallback(EventLoop loop) {
    assertThat(pairs(loop))
        .isEqualTo("t1 t1-tick t1-job t2 t2-tick t2-job i1 i1-tick i1-job i2 i2-tick i2-job");
  }

  @LoopTest
  void microtasksAfterEachPhase(EventLoop.Builder builder) {
    try (EventLoop loop = builder.microtasks(Microtasks.PER_PHASE).build()) {
      assertThat(pairs(loop))
          .isEqualTo("t1 t2 t1-tick t2-tick t1-job t2-job i1 i2 i1-tick i2-tick i1-job i2-job");
    }
  }

  @LoopTest(simulated = false)
  void poolDefaultSize(EventLoop.Builder builder) {
    assertThat(BackendChoice.poolSize(null)).isEqualTo(4);
    fillPool(builder, BackendChoice.poolSize(null));
  }

  @LoopTest(simulated = false)
  void poolSizeFromEnv(EventLoop.Builder builder) {
    assertThat(List.of("7", " 7x", "0", "", "many", "5000", "-1"))
        .extracting(BackendChoice::poolSize)
        .containsExactly(7, 7, 1, 1, 1, 1024, 1024);
    fillPool(builder, BackendChoice.poolSize("7"));
  }

  @LoopTest
  void requestsOverlap(EventLoop loop) {
    int clients = 200;
    List<TcpSocket> waiting = new ArrayList<>();
    TcpServer server =
        TcpServer.create(
            loop,
            socket -> {
              waiting.add(socket);
              socket.resume();
              // Nobody is answered until all wait at once.
              if (waiting.size() == clients) {
                waiting.forEach(each -> each.write("!"));
                waiting.forEach(TcpSocket::end);
              }
            });
    server.listen(ANY_PORT).unref();
    for (int i = 0; i < clients; i++) {
      TcpSocket.connect(loop, server.address()).thenAccept(client -> client.onData(_ -> count++));
    }
    loop.run();
    server.close();
    assertThat(count).isEqualTo(clients);
  }

  @LoopTest
  void ticksStarveTheLoop(EventLoop loop) {
    loop.setTimeout(() -> log.add("timer saw " + count + " ticks"), 1);
    tickUpTo(loop, 200_000);
    loop.setTimeout(logs("immediates let a timer in"), 10);
    spinUntilLogged(loop, 2);
    loop.run();
    assertThat(log).containsExactly("timer saw 200000 ticks", "immediates let a timer in");
  }

  @LoopTest
  void timerDelayClamp(EventLoop loop) {
    Timeout far = loop.setTimeout(logs("the largest delay"), Integer.MAX_VALUE);
    for (long delay : new long[] {1L << 31, 0, -1, Long.MIN_VALUE, Long.MAX_VALUE, 1}) {
      loop.setTimeout(logs(delay == 1 ? "one" : "clamped"), delay);
    }
    loop.setTimeout(far::clear, 20);
    loop.run();
    assertThat(log).containsExactly("clamped", "clamped", "clamped", "clamped", "clamped", "one");
  }

  @LoopTest
  void uncaughtErrors(EventLoop loop) {
    loop.onUncaughtException(
        error -> {
          if (error instanceof UnhandledRejectionException fatal) {
            throw fatal;
          }
          log.add("caught " + error.getMessage());
        });
    loop.setTimeout(
        () -> {
          throw new IllegalStateException("first");
        },
        1);
    loop.setTimeout(
        () -> {
          log.add("the next timer still runs");
          Promise<String> rescued = Promise.reject(loop, new IOException("rescued in time"));
          loop.nextTick(() -> rescued.recover(_ -> ""));
          Promise.reject(loop, new IOException("fatal"));
          loop.setImmediate(logs("never"));
        },
        1);
    assertThatThrownBy(loop::run)
        .isInstanceOf(UnhandledRejectionException.class)
        .hasRootCauseMessage("fatal");
    assertThat(log).containsExactly("caught first", "the next timer still runs");
  }

  private void fillPool(EventLoop.Builder builder, int size) {
    Semaphore gate = new Semaphore(0);
    try (EventLoop loop = builder.threadPoolSize(size).build()) {
      Runnable occupy =
          () ->
              // As JavaScript's crypto does, on the pool that files use.
              loop.queueWork(
                  new NamedWork<>(
                      WorkKind.USER,
                      "pbkdf2",
                      null,
                      () -> {
                        gate.acquire();
                        return 0;
                      }));
      loop.async(
          () -> {
            for (int i = 1; i < size; i++) {
              occupy.run();
            }
            loop.files().stat(folder).await();
            log.add("one free thread is enough");
            occupy.run();
            List<Promise<?>> starved =
                List.of(loop.files().stat(folder), Dns.lookup(loop, "localhost"));
            log.add("literal " + Dns.lookup(loop, "127.0.0.1").await());
            try (var server = TcpServer.create(loop, peer -> peer.pipe(peer)).listen(ANY_PORT);
                var client = TcpSocket.connect(loop, server.address()).await()) {
              client.write("p");
              log.add("echo " + StandardCharsets.UTF_8.decode(client.read().await()));
            }
            assertThat(starved).allMatch(Promise::isPending);
            gate.release(size);
            Promise.<Object>all(loop, starved).await();
            log.add("served after release");
          });
      loop.run();
    }
    assertThat(log)
        .containsExactly(
            "one free thread is enough", "literal [/127.0.0.1]", "echo p", "served after release");
  }

  private String pairs(EventLoop loop) {
    loop.setTimeout(pair(loop, "t1"), 1);
    loop.setTimeout(pair(loop, "t2"), 1);
    loop.setImmediate(pair(loop, "i1"));
    loop.setImmediate(pair(loop, "i2"));
    block(loop, 2);
    loop.run();
    return String.join(" ", log);
  }

  private Runnable pair(EventLoop loop, String name) {
    return () -> {
      log.add(name);
      Promise.resolve(loop, name).thenAccept(_ -> log.add(name + "-job"));
      loop.nextTick(logs(name + "-tick"));
    };
  }

  private void tickUpTo(EventLoop loop, int limit) {
    if (++count < limit) {
      loop.nextTick(() -> tickUpTo(loop, limit));
    }
  }

  private void spinUntilLogged(EventLoop loop, int lines) {
    if (log.size() < lines) {
      loop.setImmediate(() -> spinUntilLogged(loop, lines));
    }
  }

  private Runnable logs(String line) {
    return () -> log.add(line);
  }

  /**
   * Holding the thread makes the timers armed so far due, which takes the clock out of the order.
   */
  private static void block(EventLoop loop, long millis) {
    long start = loop.core.backend.nanoTime();
    while (loop.core.backend.nanoTime() - start <= millis * 1_000_000) {
      Thread.onSpinWait();
    }
  }
}
