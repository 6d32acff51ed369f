package dev.gyre.loop.spi;

import dev.gyre.loop.backend.WorkKind;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Gyre's own work for {@code queueWork}. Diagnostics name it by {@code name} and its path or host,
 * {@code target}.
 */
public record NamedWork<T extends @Nullable Object>(
    WorkKind kind, String name, @Nullable Object target, Callable<? extends T> body)
    implements Callable<T> {
  @Override
  public T call() throws Exception {
    return body.call();
  }
}
