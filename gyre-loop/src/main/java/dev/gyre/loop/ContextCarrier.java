package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries context that a library keeps in a thread, such as a logger's, to wherever the loop runs
 * the program's code: callbacks, promise handlers, async functions and pool work. Give it to {@link
 * EventLoop.Builder#carry}. Its methods run on several threads, and must not throw.
 *
 * {@snippet :
 * EventLoop.builder().carry(ContextCarrier.of(MDC::getCopyOfContextMap, MDC::setContextMap));
 * }
 *
 * @param <T> the type of the context
 */
public interface ContextCarrier<T extends @Nullable Object> {
  /**
   * The calling thread's context, as code is handed to the loop. It may be installed many times.
   */
  T capture();

  /** Gives the calling thread {@code context}, and returns what gives it back its own. */
  Runnable install(T context);

  /** For a context that has a getter and a setter. */
  static <T extends @Nullable Object> ContextCarrier<T> of(
      Supplier<? extends T> get, Consumer<? super T> set) {
    requireNonNull(get);
    requireNonNull(set);
    return new ContextCarrier<T>() {
      @Override
      public T capture() {
        return get.get();
      }

      @Override
      public Runnable install(T context) {
        T own = get.get();
        set.accept(context);
        return () -> set.accept(own);
      }
    };
  }
}
