package dev.gyre.loop.fs;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.NamedWork;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs blocking calls on the pool one after another, holding no thread for those that wait. */
final class CallQueue {
  private static final int MAX_UNFINISHED = 1 << 16;

  private final EventLoop loop;
  private final FileName name;

  /** What starts each call. The head is running. */
  private final Queue<Runnable> calls = new ArrayDeque<>();

  private @Nullable Promise<@Nullable Void> closing;
  private volatile boolean closedByCall;

  CallQueue(EventLoop loop, FileName name) {
    this.loop = loop;
    this.name = name;
  }

  boolean isFull() {
    return calls.size() >= MAX_UNFINISHED;
  }

  <T extends @Nullable Object> Promise<T> call(String syscall, Callable<T> call) {
    if (isFull()) {
      SystemException full = new SystemException(ErrorCode.EAGAIN, syscall);
      return Promise.<T>reject(loop, full.withPath(name.text()));
    }
    return add(syscall, call);
  }

  Promise<@Nullable Void> run(String syscall, Runnable action) {
    return this.<@Nullable Void>call(syscall, returningNull(action));
  }

  /** Never refused, and only the first {@code close} given is run. */
  Promise<@Nullable Void> closeOnce(Runnable close) {
    LoopDoor.forHandles(loop).checkThread();
    if (closing == null) {
      closing =
          closedByCall && calls.isEmpty()
              ? Promise.<@Nullable Void>resolve(loop, null)
              : this.<@Nullable Void>add("close", returningNull(close));
    }
    return closing;
  }

  /** For a call that has closed the file itself. */
  void closedByCall() {
    closedByCall = true;
  }

  private static Callable<@Nullable Void> returningNull(Runnable action) {
    return () -> {
      action.run();
      return null;
    };
  }

  private <T extends @Nullable Object> Promise<T> add(String syscall, Callable<T> call) {
    Deferred<T> outcome = new Deferred<>(loop);
    calls.add(() -> start(syscall, call, outcome));
    if (calls.size() == 1) {
      calls.element().run();
    }
    return outcome.promise();
  }

  private <T extends @Nullable Object> void start(
      String syscall, Callable<T> call, Deferred<T> outcome) {
    submit(syscall, call)
        .then(
            value -> {
              outcome.resolve(value);
              return startNext();
            },
            reason -> {
              outcome.reject(reason);
              return startNext();
            });
  }

  private <T extends @Nullable Object> Promise<T> submit(String syscall, Callable<T> call) {
    try {
      return loop.queueWork(new NamedWork<T>(WorkKind.FILE, syscall, name.text(), call));
    } catch (IllegalStateException closed) {
      // The loop may have closed since the call was made, so its caller is not at fault.
      return Promise.<T>reject(loop, new CancellationException(closed.getMessage()));
    }
  }

  private boolean startNext() {
    calls.remove();
    Runnable next = calls.peek();
    if (next != null) {
      next.run();
    }
    return next != null;
  }
}
