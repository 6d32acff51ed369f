package dev.gyre.loop.internal;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** What a public class offers to Gyre's other packages, and not to users. */
public final class Hidden<T> {
  private final Class<?> owner;
  private @Nullable T offered;

  Hidden(Class<?> owner) {
    this.owner = owner;
  }

  /** For the owner's static initializer. */
  public void offer(T implementation) {
    offered = implementation;
  }

  public T get() {
    if (offered == null) {
      try {
        MethodHandles.lookup().ensureInitialized(owner);
      } catch (IllegalAccessException impossible) {
        throw new LinkageError(owner + " is public", impossible);
      }
    }
    return requireNonNull(offered);
  }
}
