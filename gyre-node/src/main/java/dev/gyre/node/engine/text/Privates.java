package dev.gyre.node.engine.text;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reaches the fields of the engine and its ICU that have no accessor. */
final class Privates {
  private Privates() {}

  static void set(Object owner, String name, @Nullable Object value) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      field.set(owner, value);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("The engine has no field " + name, failure);
    }
  }
}
