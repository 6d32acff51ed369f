package dev.gyre.loop.internal;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the listeners of one event in one field: null, the only listener, or a chain. */
public final class Listeners {
  private Listeners() {}

  public static Runnable add(@Nullable Runnable earlier, Runnable listener) {
    if (earlier == null) {
      return listener;
    }
    return () -> {
      earlier.run();
      listener.run();
    };
  }

  public static <T> Consumer<T> add(@Nullable Consumer<T> earlier, Consumer<? super T> listener) {
    return earlier == null ? listener::accept : earlier.andThen(listener);
  }

  /** With no listener the error is thrown, which makes it an uncaught exception of the loop. */
  public static <E extends RuntimeException> void report(@Nullable Consumer<E> listeners, E error) {
    if (listeners == null) {
      throw error;
    }
    listeners.accept(error);
  }
}
