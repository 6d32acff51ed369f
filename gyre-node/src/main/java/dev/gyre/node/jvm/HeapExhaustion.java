package dev.gyre.node.jvm;

import org.jspecify.annotations.Nullable;

/**
 * Tells a full heap from a bug. The allocation that fails may be that of the compiler, or of a
 * class as it starts, and those wrap the {@link OutOfMemoryError} in an error of their own.
 */
public final class HeapExhaustion {
  /** Causes can form a ring. */
  private static final int DEEPEST = 32;

  private static final String NAME = OutOfMemoryError.class.getName();

  private HeapExhaustion() {}

  /** It allocates nothing, once this class is loaded. */
  public static boolean caused(@Nullable Throwable failure) {
    Throwable link = failure;
    for (int depth = 0; link != null && depth < DEEPEST; depth++) {
      // Of what ended a class's initializer, the JVM keeps only the name and the message.
      String message = link instanceof ExceptionInInitializerError ? link.getMessage() : null;
      if (link instanceof OutOfMemoryError || (message != null && message.contains(NAME))) {
        return true;
      }
      link = link.getCause();
    }
    return false;
  }
}
