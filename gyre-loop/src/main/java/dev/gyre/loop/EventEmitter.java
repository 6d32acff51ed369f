package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.core.Failures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Node's EventEmitter with typed events. Listeners run synchronously, in the order they were added;
 * adding or removing one during {@link #emit} affects only later emits. Not thread-safe.
 *
 * {@snippet :
 * static final Event<String> LINE = new Event<>("line");
 * var emitter = new EventEmitter().on(LINE, System.out::println);
 * emitter.emit(LINE, "hello");
 * }
 */
public class EventEmitter {
  private static final class Registration {
    final Consumer<?> listener;
    final boolean once;
    boolean spent;

    Registration(Consumer<?> listener, boolean once) {
      this.listener = requireNonNull(listener);
      this.once = once;
    }
  }

  // Each list is replaced, never changed, so that emit needs no copy.
  private final Map<Event<?>, List<Registration>> registrations = new HashMap<>();

  public EventEmitter() {}

  /** Adds a listener. Added twice, it runs twice. */
  public final <T extends @Nullable Object> EventEmitter on(
      Event<T> event, Consumer<? super T> listener) {
    return add(event, new Registration(listener, false));
  }

  /** Adds a listener that is removed just before its first run. */
  public final <T extends @Nullable Object> EventEmitter once(
      Event<T> event, Consumer<? super T> listener) {
    return add(event, new Registration(listener, true));
  }

  /** Removes the latest addition of {@code listener}, if there is one. */
  public final <T extends @Nullable Object> EventEmitter off(
      Event<T> event, Consumer<? super T> listener) {
    of(event).reversed().stream()
        .filter(registration -> registration.listener.equals(listener))
        .findFirst()
        .ifPresent(registration -> remove(event, registration));
    return this;
  }

  public final EventEmitter removeAllListeners(Event<?> event) {
    registrations.remove(event);
    return this;
  }

  public final int listenerCount(Event<?> event) {
    return of(event).size();
  }

  /** Calls the listeners, and returns whether there were any. What one throws ends the emit. */
  @SuppressWarnings("unchecked") // on() and once() tie each listener to its event's type.
  public final <T extends @Nullable Object> boolean emit(Event<T> event, T value) {
    List<Registration> current = of(event);
    if (current.isEmpty() && event == Event.ERROR && value instanceof Throwable error) {
      throw Failures.unchecked(error);
    }
    for (Registration registration : current) {
      if (registration.spent) {
        continue;
      }
      if (registration.once) {
        registration.spent = true;
        remove(event, registration);
      }
      ((Consumer<? super T>) registration.listener).accept(value);
    }
    return !current.isEmpty();
  }

  private List<Registration> of(Event<?> event) {
    return registrations.getOrDefault(requireNonNull(event), List.of());
  }

  private EventEmitter add(Event<?> event, Registration registration) {
    List<Registration> next = new ArrayList<>(of(event));
    next.add(registration);
    registrations.put(event, next);
    return this;
  }

  private void remove(Event<?> event, Registration registration) {
    List<Registration> next = new ArrayList<>(of(event));
    next.remove(registration);
    if (next.isEmpty()) {
      registrations.remove(event);
    } else {
      registrations.put(event, next);
    }
  }
}
