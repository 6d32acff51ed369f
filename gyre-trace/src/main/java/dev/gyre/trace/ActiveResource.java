package dev.gyre.trace;

import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Hold;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A handle, timeout, immediate or request that keeps a loop alive, or a suspended async function.
 */
public final class ActiveResource {
  private final String description;
  private final @Nullable SourceLine createdAt;
  private final boolean repeats;
  private final boolean isSuspended;

  ActiveResource(Hold hold, @Nullable GuestStack guest) {
    description = hold.subject().toString();
    createdAt = SourceLine.of(hold.cause(), guest);
    repeats = hold.repeats();
    isSuspended = hold.kind() == Hold.Kind.ASYNC_FUNCTION;
  }

  /** What it is, with its port, peer, delay or path; for people to read. */
  public String description() {
    return description;
  }

  /**
   * Known if {@link WhyAlive#recordSources} or a {@link Doctor} was at work then. For an async
   * function it is always known, and is the line at which it waits.
   */
  public Optional<SourceLine> createdAt() {
    return Optional.ofNullable(createdAt);
  }

  @Override
  public String toString() {
    return createdAt == null
        ? description
        : description + (isSuspended ? ", at " : ", from ") + createdAt;
  }

  boolean isSuspended() {
    return isSuspended;
  }

  boolean repeats() {
    return repeats;
  }
}
