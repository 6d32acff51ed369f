package dev.gyre.node.engine.repair;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reaches the members that the engine keeps to itself. */
public final class Internals {
  private Internals() {}

  public static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException changed) {
      throw unsupported(changed);
    }
  }

  /** {@code holder} is null for a static field. */
  static Object get(Field field, @Nullable Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException changed) {
      throw unsupported(changed);
    }
  }

  /** For a field of the holder's own class that is set rarely. */
  public static void set(Object holder, String name, @Nullable Object value) {
    set(field(holder.getClass(), name), holder, value);
  }

  public static void set(Field field, Object holder, @Nullable Object value) {
    try {
      field.set(holder, value);
    } catch (IllegalAccessException changed) {
      throw unsupported(changed);
    }
  }

  /** A class in the package of {@code known}. */
  static Class<?> beside(Class<?> known, String name) {
    try {
      return Class.forName(known.getPackageName() + "." + name, false, known.getClassLoader());
    } catch (ClassNotFoundException changed) {
      throw unsupported(changed);
    }
  }

  static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      Method method = owner.getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return MethodHandles.lookup().unreflect(method);
    } catch (ReflectiveOperationException changed) {
      throw unsupported(changed);
    }
  }

  static LinkageError unsupported(Throwable cause) {
    return new LinkageError("This version of GraalJS is not supported", cause);
  }
}
