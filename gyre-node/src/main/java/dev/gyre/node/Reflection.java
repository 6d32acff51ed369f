package dev.gyre.node;

import dev.gyre.node.engine.Unwind;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Calls users' methods and constructors, which need not be public, and throws what they throw. */
final class Reflection {
  /** A reflective call. */
  interface Step<T extends @Nullable Object> {
    T run() throws ReflectiveOperationException;
  }

  private Reflection() {}

  static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
    if (!method.canAccess(target)) {
      method.setAccessible(true);
    }
    return Reflection.<@Nullable Object>get(() -> method.invoke(target, arguments));
  }

  static <T extends @Nullable Object> T get(Step<T> step) {
    try {
      return step.run();
    } catch (InvocationTargetException failed) {
      switch (failed.getCause()) {
        case RuntimeException unchecked -> throw unchecked;
        case Unwind unwind -> throw unwind;
        case VirtualMachineError fatal -> throw fatal;
        // Other errors too: left as they are, they would end the loop and not just the call.
        case null, default -> throw new CompletionException(failed.getCause());
      }
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("The member was found by reflection", impossible);
    }
  }
}
