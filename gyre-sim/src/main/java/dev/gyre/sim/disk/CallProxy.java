package dev.gyre.sim.disk;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Stands before an interface of file calls, none of which throws a checked exception. */
public final class CallProxy {
  private CallProxy() {}

  public static <T> T of(Class<T> type, BiFunction<Method, Object[], @Nullable Object> handler) {
    InvocationHandler calls =
        (_, method, arguments) ->
            handler.apply(method, arguments == null ? new Object[0] : arguments);
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, calls));
  }

  public static @Nullable Object forward(Object real, Method method, Object[] arguments) {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(failed.getCause());
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("The interface is public", impossible);
    }
  }
}
