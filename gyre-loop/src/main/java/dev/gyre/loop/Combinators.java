package dev.gyre.loop;

import dev.gyre.loop.core.TimerEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Promises that depend on several others, or on one and the clock. */
final class Combinators {
  private Combinators() {}

  static <T extends @Nullable Object> Promise<List<T>> all(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    List<Promise<? extends T>> inputs = List.copyOf(promises);
    Promise<List<T>> result = dependingOn(loop, inputs);
    Slots<T> values = new Slots<>(inputs.size(), result::fulfil);
    for (Promise<? extends T> input : inputs) {
      input.observe(values.next(), result::reject);
    }
    return result;
  }

  static <T extends @Nullable Object> Promise<List<Settled<T>>> allSettled(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    List<Promise<? extends T>> inputs = List.copyOf(promises);
    Promise<List<Settled<T>>> result = dependingOn(loop, inputs);
    Slots<Settled<T>> outcomes = new Slots<>(inputs.size(), result::fulfil);
    for (Promise<? extends T> input : inputs) {
      Consumer<Settled<T>> slot = outcomes.next();
      input.observe(
          value -> slot.accept(new Settled.Fulfilled<>(value)),
          reason -> slot.accept(new Settled.Rejected<>(reason)));
    }
    return result;
  }

  static <T extends @Nullable Object> Promise<T> any(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    List<Promise<? extends T>> inputs = List.copyOf(promises);
    Promise<T> result = dependingOn(loop, inputs);
    Slots<Throwable> reasons =
        new Slots<>(inputs.size(), all -> result.reject(new AggregateException(all)));
    for (Promise<? extends T> input : inputs) {
      input.observe(result::fulfil, reasons.next());
    }
    return result;
  }

  static <T extends @Nullable Object> Promise<T> race(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    List<Promise<? extends T>> inputs = List.copyOf(promises);
    Promise<T> result = dependingOn(loop, inputs);
    for (Promise<? extends T> input : inputs) {
      input.observe(result::fulfil, result::reject);
    }
    return result;
  }

  static <T extends @Nullable Object> Promise<T> timeout(Promise<T> source, Duration limit) {
    Promise<T> result = new Promise<>(source.loop);
    TimerEntry timer =
        source.loop.core.timers.after(
            limit,
            () -> {
              result.reject(new TimeoutException("Not settled within " + limit));
              source.cancelIfUnshared();
            });
    result.cancelThrough(source);
    source.observe(
        value -> {
          timer.clear();
          result.fulfil(value);
        },
        reason -> {
          timer.clear();
          result.reject(reason);
        });
    return result;
  }

  private static <R extends @Nullable Object> Promise<R> dependingOn(
      EventLoop loop, List<? extends Promise<?>> inputs) {
    inputs.forEach(input -> input.checkSameLoop(loop));
    Promise<R> result = new Promise<>(loop);
    result.cancelBy(
        () -> {
          inputs.forEach(Promise::cancelIfUnshared);
          return true;
        });
    return result;
  }

  /** A list that is filled in any order, and handed on when it is full. */
  private static final class Slots<E extends @Nullable Object> {
    private final List<@Nullable E> items = new ArrayList<>();
    private final Consumer<List<E>> whenFull;
    private int empty;

    Slots(int count, Consumer<List<E>> whenFull) {
      this.whenFull = whenFull;
      empty = count;
      if (count == 0) {
        whenFull.accept(List.of());
      }
    }

    @SuppressWarnings("NullAway") // Once full, the list holds only what was put in.
    Consumer<E> next() {
      int index = items.size();
      items.add(null);
      return item -> {
        items.set(index, item);
        if (--empty == 0) {
          whenFull.accept(Collections.unmodifiableList(items));
        }
      };
    }
  }
}
