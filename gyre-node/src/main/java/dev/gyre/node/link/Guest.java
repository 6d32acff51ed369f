package dev.gyre.node.link;

import dev.gyre.loop.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's JavaScript, in this JVM or in another. It is safe from any thread. It has a thread of
 * its own, on which it calls {@link JavaFunction}s and answers calls.
 */
public interface Guest {
  /** Begins the call when the loop gets to it. */
  void submit(Call call);

  /** When the loop is free, takes a call from {@code queue}, if that has one, and begins it. */
  void submitFrom(Supplier<@Nullable Call> queue);

  /** Whether this is its own thread, which cannot wait for {@link #submit}. */
  boolean canRunNow();

  /** On its own thread. The call has been answered when this returns. */
  void runNow(Call call);

  /** The guest's loop, if the caller is an async function of that loop. */
  @Nullable EventLoop awaitingLoop();

  /** Stops JavaScript, fails the calls in flight, and frees what it holds. */
  void end(String why);

  /** Waits until all is freed, unless the caller's own thread is needed for that. */
  void join() throws InterruptedException;

  /** Says whether JavaScript is compiled, once calls can begin. Fails if they never can. */
  CompletableFuture<Boolean> started();

  /** Completed before the calls in flight fail. */
  CompletableFuture<CallFailure> ending();

  /** Completed with the exit code, when all is freed. */
  CompletableFuture<Integer> exit();
}
