package dev.gyre.loop.worker;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A thread that runs one loop and then closes it. */
final class LoopThread {
  /** Longer than the loop itself waits for its pool. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  final EventLoop loop;
  private final Thread thread;

  /** {@code onExit} runs on the thread, with what was uncaught there or with null. */
  LoopThread(EventLoop loop, String name, Consumer<@Nullable Throwable> onExit) {
    LoopDoor.forHandles(loop).backend().requireReal("loops on threads of their own");
    this.loop = loop;
    thread = Thread.ofPlatform().name(name).unstarted(() -> onExit.accept(run(loop)));
  }

  void start() {
    thread.start();
  }

  void stop() {
    loop.stop();
  }

  boolean isCurrent() {
    return thread == Thread.currentThread() || LoopDoor.forGuests(loop).isInAsyncFunction();
  }

  void join() throws InterruptedException {
    thread.join();
  }

  /** For closing, which must return even if a callback never does. */
  void joinBriefly() {
    try {
      if (!thread.join(TIME_TO_FINISH)) {
        System.getLogger("dev.gyre.loop")
            .log(Level.WARNING, "{0} was told to stop, and is still busy", thread.getName());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static @Nullable Throwable run(EventLoop loop) {
    try (loop) {
      loop.run();
      return null;
    } catch (Throwable uncaught) {
      return uncaught;
    }
  }
}
