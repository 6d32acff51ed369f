package dev.gyre.bench;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The {@link Operations} on Gyre's public API. */
final class GyreOperations {
  private static final Path ROOT = Path.of("/");

  private final EventLoop loop = EventLoop.create();
  private final TcpServer echoServer =
      TcpServer.create(loop, socket -> socket.onData(socket::write))
          .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private int left;

  private GyreOperations() {
    echoServer.unref();
  }

  static void main(String[] args) throws InterruptedException {
    if (List.of(args).contains("virtual")) {
      Thread.startVirtualThread(GyreOperations::serve).join();
    } else {
      serve();
    }
  }

  private static void serve() {
    GyreOperations on = new GyreOperations();
    EventLoop other = EventLoop.create();
    other.keepAlive();
    Thread.ofPlatform().daemon().start(other::run);
    Operations.serve(
        Map.of(
            "immediates", on.chain(on::immediates),
            "ticks", on.chain(on::ticks),
            "jobs", on.chain(on::jobs),
            "awaits", on.chain(on::awaits),
            "stat", on.chain(on::stats),
            "echo", on.chain(on::echo),
            "timers", on::timers,
            "posts", Operations.postsTo(other)));
  }

  private Operations.Work chain(Runnable start) {
    return (count, _) -> {
      left = count;
      start.run();
      loop.run();
    };
  }

  private void immediates() {
    loop.setImmediate(
        new Runnable() {
          @Override
          public void run() {
            if (--left > 0) {
              loop.setImmediate(this);
            }
          }
        });
  }

  private void ticks() {
    loop.nextTick(
        new Runnable() {
          @Override
          public void run() {
            if (--left > 0) {
              loop.nextTick(this);
            }
          }
        });
  }

  /** A new promise and a reaction to it for each step, as {@code await} has. */
  private void jobs() {
    new Consumer<Boolean>() {
      @Override
      public void accept(Boolean value) {
        if (left-- > 0) {
          Promise.resolve(loop, value).thenAccept(this);
        }
      }
    }.accept(true);
  }

  private void awaits() {
    loop.async(
        () -> {
          while (left-- > 0) {
            Promise.resolve(loop, true).await();
          }
        });
  }

  private void stats() {
    if (left-- > 0) {
      loop.files().stat(ROOT).thenAccept(_ -> stats());
    }
  }

  private void echo() {
    TcpSocket.connect(loop, echoServer.address())
        .thenAccept(
            socket -> {
              socket.write(ByteBuffer.allocate(64));
              socket.onData(
                  data -> {
                    // The server has read and written too.
                    left -= 2;
                    if (left > 0) {
                      socket.write(data);
                    } else {
                      socket.end();
                    }
                  });
            });
  }

  private void timers(int count, int batch) {
    Timeout[] armed = new Timeout[batch];
    for (int done = 0; done < count; done += batch) {
      for (int i = 0; i < batch; i++) {
        armed[i] = loop.setTimeout(Operations.NOTHING, Operations.millis(i));
      }
      for (Timeout timeout : armed) {
        timeout.clear();
      }
      Arrays.fill(armed, null);
    }
  }
}
