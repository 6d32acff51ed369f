package dev.gyre.trace;

import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Hold;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A handle, timeout, immediate or request that keeps a loop alive. */
public final class ActiveResource {
  private final String description;
  private final @Nullable SourceLine createdAt;
  private final boolean repeats;

  ActiveResource(Hold hold, @Nullable GuestStack guest) {
    description = hold.subject().toString();
    createdAt = SourceLine.of(hold.cause(), guest);
    repeats = hold.repeats();
  }

  /** What it is, with its port, peer, delay or path; for people to read. */
  public String description() {
    return description;
  }

  /** Known if {@link WhyAlive#recordSources} or a {@link Doctor} was at work then. */
  public Optional<SourceLine> createdAt() {
    return Optional.ofNullable(createdAt);
  }

  @Override
  public String toString() {
    return createdAt == null ? description : description + ", from " + createdAt;
  }

  boolean repeats() {
    return repeats;
  }
}
