package dev.gyre.loop.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the listeners of one event in one field: null, the only listener, or a row of them. A value
 * of that field never changes, so a listener that is added during an event does not hear it.
 */
public final class Listeners {
  /** The first {@code count} of a list that later rows share, which makes adding cheap. */
  private record Runnables(List<Runnable> list, int count) implements Runnable {
    @Override
    public void run() {
      for (int i = 0; i < count; i++) {
        list.get(i).run();
      }
    }
  }

  /** As {@link Runnables}. */
  private record Consumers<T>(List<Consumer<? super T>> list, int count) implements Consumer<T> {
    @Override
    public void accept(T event) {
      for (int i = 0; i < count; i++) {
        list.get(i).accept(event);
      }
    }
  }

  private Listeners() {}

  public static Runnable add(@Nullable Runnable earlier, Runnable listener) {
    if (earlier == null) {
      return listener;
    }
    List<Runnable> list =
        earlier instanceof Runnables row && row.count == row.list.size()
            ? row.list
            : new ArrayList<>(List.of(earlier));
    list.add(listener);
    return new Runnables(list, list.size());
  }

  public static <T> Consumer<T> add(@Nullable Consumer<T> earlier, Consumer<? super T> listener) {
    if (earlier == null) {
      return listener::accept;
    }
    List<Consumer<? super T>> list =
        earlier instanceof Consumers<T> row && row.count == row.list.size()
            ? row.list
            : new ArrayList<>(List.of(earlier));
    list.add(listener);
    return new Consumers<>(list, list.size());
  }

  /** With no listener the error is thrown, which makes it an uncaught exception of the loop. */
  public static <E extends RuntimeException> void report(@Nullable Consumer<E> listeners, E error) {
    if (listeners == null) {
      throw error;
    }
    listeners.accept(error);
  }
}
