package dev.gyre.node;

import dev.gyre.node.engine.Introspection;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Readings;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a JavaScript value the Java type that is declared for it. Nothing is coerced. */
final class ToJava {
  private static final Set<String> MEMORY =
      Set.of("TypedArray", "DataView", "ArrayBuffer", "SharedArrayBuffer");

  private final Session session;
  private final Bridge bridge;

  /** From the whole value to the part in hand, for errors. */
  private final List<String> path = new ArrayList<>();

  private ToJava(Session session) {
    this.session = session;
    this.bridge = session.bridge();
  }

  /**
   * Converts {@code value}, which errors call {@code what}.
   *
   * @throws ClassCastException if it does not fit, naming the part that does not
   */
  static @Nullable Object convert(Session session, JsValue value, Shape shape, String what) {
    return new ToJava(session).part(what, value, shape);
  }

  private @Nullable Object part(String step, JsValue value, Shape shape) {
    path.add(step);
    if (path.size() > Bridge.MAX_DEPTH) {
      throw new ClassCastException(path.getFirst() + " contains itself, or is nested too deeply");
    }
    Object converted = convert(value, shape);
    path.removeLast();
    return converted;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The shape asked for the future that it gets.
  private @Nullable Object convert(JsValue value, Shape shape) {
    Class<?> type = shape.type();
    if (type == void.class || type == Void.class) {
      return null;
    }
    if (type == Optional.class) {
      return Readings.isAbsent(value)
          ? Optional.empty()
          : Optional.ofNullable(convert(value, shape.argument(0)));
    }
    if (shape.isFuture()) {
      return session.follow(value, shape.argument(0));
    }
    if (Readings.isAbsent(value) && !type.isPrimitive()) {
      return null;
    }
    Object primitive = Readings.primitive(value);
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    Object converted = primitive != null ? primitive(primitive, boxed) : object(value, shape);
    if (!boxed.isInstance(converted)) {
      throw new ClassCastException(
          "%s is %s, which is no %s"
              .formatted(String.join("", path), brief(value), type.getSimpleName()));
    }
    return converted;
  }

  private @Nullable Object object(JsValue value, Shape shape) {
    Class<?> type = shape.type();
    String kind = Introspection.kindOf(value);
    if (!bridge.call("isObject", value).isTruthy()) {
      return null;
    }
    if (type.isInterface() && !Iterable.class.isAssignableFrom(type) && type != Map.class) {
      return Binding.of(session, value, shape);
    }
    if (MEMORY.contains(kind)
        && (type == byte[].class || type == ByteBuffer.class || type == Object.class)) {
      ByteBuffer memory = Readings.bytes(value);
      byte[] copy = new byte[memory.remaining()];
      memory.get(copy);
      return type == ByteBuffer.class ? ByteBuffer.wrap(copy) : copy;
    }
    return switch (kind) {
      case "Date" ->
          Double.isNaN(Readings.epochMillis(value))
              ? null
              : Instant.ofEpochMilli((long) Readings.epochMillis(value));
      case "Array", "Set", "TypedArray" ->
          sequence(Readings.elements(bridge.call("members", value)), shape);
      case "Other", "Map", "Proxy", "Module", "Error" ->
          type.isRecord() ? record(value, shape) : map(value, shape);
      default -> null;
    };
  }

  private Object sequence(List<JsValue> members, Shape shape) {
    Collection<@Nullable Object> items =
        shape.type() == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
    int index = 0;
    for (JsValue member : members) {
      items.add(part("[" + index++ + "]", member, shape.argument(0)));
    }
    if (!shape.type().isArray()) {
      return items;
    }
    Object array = Array.newInstance(shape.type().componentType(), items.size());
    index = 0;
    for (Object item : items) {
      Array.set(array, index++, item);
    }
    return array;
  }

  private Object map(JsValue value, Shape shape) {
    List<JsValue> flat = Readings.elements(bridge.call("entries", value));
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < flat.size(); i += 2) {
      Object key = part(" has a key that", flat.get(i), shape.argument(0));
      map.put(key, part("." + key, flat.get(i + 1), shape.argument(1)));
    }
    return map;
  }

  private Object record(JsValue value, Shape shape) {
    RecordComponent[] components = shape.type().getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      String name = components[i].getName();
      values[i] = part("." + name, value.get(name), shape.resolve(components[i].getGenericType()));
    }
    Class<?>[] types =
        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    return Reflection.get(
        () -> {
          Constructor<?> canonical = shape.type().getDeclaredConstructor(types);
          canonical.setAccessible(true);
          return canonical.newInstance(values);
        });
  }

  private static @Nullable Object primitive(Object value, Class<?> type) {
    if (value instanceof String text) {
      return type.isEnum()
          ? constant(text, type)
          : type == Character.class && text.length() == 1 ? (Object) text.charAt(0) : text;
    }
    return value instanceof Number number ? number(number, type) : value;
  }

  private static @Nullable Object constant(String name, Class<?> type) {
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> constant.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }

  /** Null if the number would change. */
  private static @Nullable Object number(Number number, Class<?> type) {
    if (type == Double.class || type == Float.class) {
      return floating(number, type);
    }
    if (type == Object.class || type == Number.class) {
      return number.equals((double) number.intValue()) ? (Object) number.intValue() : number;
    }
    try {
      // The shortest digits suit a fraction, but would change a whole number beyond 2^53.
      double real = number.doubleValue();
      BigDecimal exact =
          number instanceof BigInteger big
              ? new BigDecimal(big)
              : type == BigDecimal.class ? BigDecimal.valueOf(real) : new BigDecimal(real);
      return switch (type.getSimpleName()) {
        case "Byte" -> (Object) exact.byteValueExact();
        case "Short" -> (Object) exact.shortValueExact();
        case "Integer" -> (Object) exact.intValueExact();
        case "Long" -> (Object) exact.longValueExact();
        case "BigInteger" -> exact.toBigIntegerExact();
        default -> exact;
      };
    } catch (ArithmeticException | NumberFormatException _) {
      return null;
    }
  }

  /** A float may stand for a double that has the same digits, as 0.1f does for 0.1. */
  private static @Nullable Object floating(Number number, Class<?> type) {
    double real = number.doubleValue();
    if (number instanceof BigInteger big
        && !(Double.isFinite(real) && new BigDecimal(real).toBigInteger().equals(big))) {
      return null;
    }
    if (type == Double.class) {
      return real;
    }
    float narrow = (float) real;
    boolean isSame =
        Double.compare(narrow, real) == 0 || Double.parseDouble(Float.toString(narrow)) == real;
    return isSame ? narrow : null;
  }

  private static String brief(JsValue value) {
    String kind = Introspection.kindOf(value);
    String text = kind.equals("Other") ? value.toString() : "of the kind " + kind;
    text = text.length() > 60 ? text.substring(0, 60) + "..." : text;
    return Readings.primitive(value) instanceof String ? '"' + text + '"' : text;
  }
}
