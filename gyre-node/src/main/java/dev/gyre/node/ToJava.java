package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.Entries;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.JsObject;
import dev.gyre.node.link.Misfit;
import dev.gyre.node.link.Undefined;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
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
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes what a guest has sent the Java type that is declared for it. Nothing is coerced. */
final class ToJava {
  private final Caller caller;

  /** From the whole value to the part in hand, for errors. */
  private final List<String> path = new ArrayList<>();

  private ToJava(Caller caller) {
    this.caller = caller;
  }

  /**
   * Converts {@code value}, which errors call {@code what}.
   *
   * @throws ClassCastException if it does not fit, naming the part that does not
   */
  static @Nullable Object convert(Caller caller, @Nullable Object value, Shape shape, String what) {
    return new ToJava(caller).part(what, value, shape);
  }

  /** The properties that are data throughout. */
  static Map<String, Object> whatFits(Caller caller, Entries properties) {
    Map<String, Object> fitting = new LinkedHashMap<>();
    for (int i = 0; i < properties.flat().size(); i += 2) {
      try {
        Object value = convert(caller, properties.flat().get(i + 1), Shape.ANY, "");
        if (value != null) {
          fitting.put(String.valueOf(properties.flat().get(i)), value);
        }
      } catch (ClassCastException _) {
        // Nobody declared a type for it, so it is nobody's mistake.
      }
    }
    return fitting;
  }

  private @Nullable Object part(String step, @Nullable Object value, Shape shape) {
    path.add(step);
    Object converted = convert(value, shape);
    path.removeLast();
    return converted;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The shape asked for the future that it gets.
  private @Nullable Object convert(@Nullable Object value, Shape shape) {
    Class<?> type = shape.type();
    boolean isAbsent = value == null || value instanceof Undefined;
    if (type == void.class || (isAbsent && !type.isPrimitive())) {
      return type == Optional.class ? Optional.empty() : null;
    }
    if (type == Optional.class) {
      return Optional.ofNullable(convert(value, shape.argument(0)));
    }
    if (value instanceof Misfit misfit) {
      throw unfit(misfit);
    }
    if (shape.isFuture() && value instanceof JsObject promise) {
      return follow(promise, shape.argument(0));
    }
    Converter converter = type == Object.class ? null : caller.types.converterOf(type);
    if (converter != null && !isAbsent) {
      return converter.fromData(requireNonNull(convert(value, Shape.ANY)), shape.asType());
    }
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    Object converted = own(value, shape, boxed);
    if (!boxed.isInstance(converted)) {
      throw unfit(Misfit.of(brief(value), type.getSimpleName()));
    }
    return converted;
  }

  private @Nullable Object own(@Nullable Object value, Shape shape, Class<?> type) {
    return switch (value) {
      case String text -> text(text, type);
      case Number number -> Numbers.toJava(number, type);
      case Instant moment -> Textual.ofDate(moment, type);
      case byte[] bytes -> type == ByteBuffer.class ? ByteBuffer.wrap(bytes) : bytes;
      case JsObject target -> Binding.of(caller, target, shape);
      case Entries entries -> map(entries.flat(), shape);
      case List<?> items ->
          caller.types.formOf(shape).kind == Form.Kind.FIELDS
              ? structure(items, shape)
              : sequence(items, shape);
      case null, default -> value;
    };
  }

  private CompletableFuture<Object> follow(JsObject promise, Shape shape) {
    Request request =
        new Request(
            caller, "The promise's value", shape, _ -> Request.Invocation.of("follow", promise));
    return caller.submit(Caller.to(promise.guest()), request);
  }

  private Object sequence(List<?> members, Shape shape) {
    Collection<@Nullable Object> items =
        Set.class.isAssignableFrom(shape.type()) ? new LinkedHashSet<>() : new ArrayList<>();
    int index = 0;
    for (Object member : members) {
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

  private Object map(List<@Nullable Object> flat, Shape shape) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < flat.size(); i += 2) {
      Object key = part(" has a key that", flat.get(i), shape.argument(0));
      map.put(key, part("." + key, flat.get(i + 1), shape.argument(1)));
    }
    return map;
  }

  private Object structure(List<?> fields, Shape shape) {
    Structure structure = Structure.of(shape.type());
    @Nullable Object[] values = fields.toArray();
    for (int i = 0; i < values.length; i++) {
      Structure.Property property = structure.writable().get(i);
      if (shape.type().isRecord() || !(values[i] instanceof Undefined)) {
        values[i] = part("." + property.name(), values[i], shape.resolve(property.type()));
      }
    }
    return structure.create(values);
  }

  private static @Nullable Object text(String text, Class<?> type) {
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> constant.toString().equalsIgnoreCase(text))
          .findFirst()
          .orElse(null);
    }
    if (Textual.isOne(type)) {
      return Textual.parse(text, type);
    }
    return type == Character.class && text.length() == 1 ? (Object) text.charAt(0) : text;
  }

  private ClassCastException unfit(Misfit misfit) {
    return new ClassCastException(String.join("", path) + " " + misfit.complaint());
  }

  private static String brief(@Nullable Object value) {
    return switch (value) {
      case Undefined _ -> "undefined";
      case String text -> '"' + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + '"';
      case Double real -> real.toString().replaceFirst("\\.0$", "");
      case List<?> _ -> "of the kind Array";
      case Entries _ -> "an object";
      case null, default -> String.valueOf(value);
    };
  }
}
