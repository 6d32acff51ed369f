package dev.gyre.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Future;

/** The {@link Operations} that Netty has, on its epoll transport. */
final class NettyOperations {
  private NettyOperations() {}

  static void main() {
    EventLoop loop =
        new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("loop", true), EpollIoHandler.newFactory())
            .next();
    Operations.serve(
        Map.of(
            "timers",
            (count, batch) -> loop.submit(() -> timers(loop, count, batch)).syncUninterruptibly(),
            "posts",
            Operations.postsTo(loop)));
  }

  private static void timers(EventLoop loop, int count, int batch) {
    Future<?>[] armed = new Future<?>[batch];
    for (int done = 0; done < count; done += batch) {
      for (int i = 0; i < batch; i++) {
        armed[i] = loop.schedule(Operations.NOTHING, Operations.millis(i), MILLISECONDS);
      }
      for (Future<?> timer : armed) {
        timer.cancel(false);
      }
      Arrays.fill(armed, null);
    }
  }
}
