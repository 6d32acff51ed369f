package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.Guest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The guest of one {@link NodeRuntime}. If its process dies, the next call gets a new one. Safe
 * from any thread.
 */
final class Tenant {
  /** Completed when a guest has ended for good, and is freed. */
  final CompletableFuture<Integer> exit = new CompletableFuture<>();

  private final @Nullable Supplier<Guest> replacements;
  private volatile Guest guest;
  private boolean isClosed;

  Tenant(Guest first, @Nullable Supplier<Guest> replacements) {
    this.replacements = replacements;
    guest = first;
    watch(first);
  }

  Guest guest() {
    return isToBeReplaced(guest) ? replace() : guest;
  }

  /** Returns the last guest, which is ending. */
  Guest close() {
    synchronized (this) {
      isClosed = true;
    }
    guest.end("The runtime was closed");
    var _ = guest.exit().thenAccept(exit::complete);
    return guest;
  }

  private synchronized Guest replace() {
    if (!isClosed && isToBeReplaced(guest)) {
      System.getLogger(NodeRuntime.class.getName())
          .log(
              System.Logger.Level.WARNING,
              guest.ending().join().getMessage() + ". A new one takes its place, with no state.");
      guest = requireNonNull(replacements).get();
      watch(guest);
    }
    return guest;
  }

  private boolean isToBeReplaced(Guest one) {
    return replacements != null
        && one.ending().isDone()
        && one.ending().join().kind == CallFailure.Kind.DIED;
  }

  private void watch(Guest one) {
    var _ = one.exit().thenApply(code -> isToBeReplaced(one) || exit.complete(code));
  }
}
