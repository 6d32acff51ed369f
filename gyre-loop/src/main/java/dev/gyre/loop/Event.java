package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A kind of event for an {@link EventEmitter}, usually a constant. Events are told apart by
 * identity; the name is for people.
 *
 * @param <T> what its listeners receive
 */
@SuppressWarnings("UnusedTypeParameter") // It types the emitter's methods.
public final class Event<T extends @Nullable Object> {
  /** Emitting this with no listener throws the error, so that it is never lost. */
  public static final Event<Throwable> ERROR = new Event<>("error");

  private final String name;

  public Event(String name) {
    this.name = requireNonNull(name);
  }

  @Override
  public String toString() {
    return name;
  }
}
