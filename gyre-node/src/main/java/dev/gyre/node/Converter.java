package dev.gyre.node;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Converts types that Gyre does not know, or that should look otherwise in JavaScript. It is asked
 * before any of Gyre's own conversions, from any thread.
 *
 * {@snippet :
 * record WithJackson(ObjectMapper mapper) implements Converter {
 *   public boolean handles(Class<?> type) {
 *     return type.getPackageName().equals("com.example.model");
 *   }
 *
 *   public Object toData(Object value) {
 *     return mapper.convertValue(value, Object.class);
 *   }
 *
 *   public Object fromData(Object data, Type type) {
 *     return mapper.convertValue(data, mapper.constructType(type));
 *   }
 * }
 * }
 */
public interface Converter {
  /**
   * Is given a value's own class on the way to JavaScript, and the declared one on the way back.
   */
  boolean handles(Class<?> type);

  /** Gives what Gyre can convert, such as maps, lists, strings and numbers. */
  @Nullable Object toData(Object value);

  /** {@code data} is what a method that returns {@code Object} would get. */
  Object fromData(Object data, Type type);
}
