package dev.gyre.node;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.NativeFunction;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a Java value one that the engine takes. Data is copied. Of any other object JavaScript gets
 * only the methods of the interface that it is declared as.
 */
final class ToJavaScript {
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  private final Session session;
  private final Bridge bridge;
  private int depth;

  private ToJavaScript(Session session) {
    this.session = session;
    this.bridge = session.bridge();
  }

  /**
   * Converts a value that is declared as {@code shape}.
   *
   * @throws IllegalArgumentException if it has no JavaScript form
   */
  static @Nullable Object convert(Session session, @Nullable Object value, Shape shape) {
    return new ToJavaScript(session).part(value, shape);
  }

  /** An object with the methods of an interface, even if that has only one. */
  static Exports module(Session session, Object implementation, Shape api) {
    return new ToJavaScript(session).methods(implementation, api);
  }

  private @Nullable Object part(@Nullable Object value, Shape shape) {
    if (++depth > Bridge.MAX_DEPTH) {
      throw new IllegalArgumentException("A value contains itself, or is nested too deeply");
    }
    Object converted = shape.type() == void.class ? null : convert(value, shape);
    depth--;
    return converted;
  }

  private @Nullable Object convert(@Nullable Object value, Shape shape) {
    JsValue own = Binding.targetOf(value, session);
    return own != null
        ? own
        : switch (value) {
          case null -> bridge.get("nothing");
          case Boolean _, Integer _ -> value;
          case CharSequence _, Character _, Enum<?> _, Path _, URI _, UUID _ -> value.toString();
          case BigInteger big -> bridge.call("bigint", big.toString());
          case Long whole ->
              whole > MAX_SAFE_INTEGER || whole < -MAX_SAFE_INTEGER
                  ? bridge.call("bigint", whole.toString())
                  : whole;
          case Double _, Float _ -> ((Number) value).doubleValue();
          case Number number -> exactly(number);
          case byte[] bytes -> bridge.call("buffer", (Object) bytes.clone());
          case ByteBuffer bytes -> bridge.call("buffer", (Object) remainingOf(bytes));
          case Instant instant -> bridge.call("date", instant.toEpochMilli());
          case Optional<?> maybe -> maybe.isPresent() ? part(maybe.get(), shape.argument(0)) : null;
          case CompletionStage<?> stage -> session.promise(stage, shape.argument(0));
          case Set<?> members -> bridge.call("set", items(members, shape));
          case Collection<?> members -> items(members, shape);
          case Map<?, ?> map -> entries(map, shape);
          case Record record
              when !shape.type().isInterface() || shape.abstractMethods().isEmpty() ->
              components(record, shape);
          case Object array when array.getClass().isArray() -> items(elementsOf(array), shape);
          default -> behaviour(value, shape);
        };
  }

  private List<@Nullable Object> items(Collection<?> members, Shape shape) {
    List<@Nullable Object> items = new ArrayList<>();
    members.forEach(member -> items.add(part(member, shape.argument(0))));
    return items;
  }

  private Map<String, @Nullable Object> entries(Map<?, ?> map, Shape shape) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    map.forEach((key, value) -> object.put(String.valueOf(key), part(value, shape.argument(1))));
    return object;
  }

  /** A null component is left out, so that a record of options gets the package's defaults. */
  private Map<String, Object> components(Record record, Shape shape) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      Object value = Reflection.invoke(component.getAccessor(), record);
      Object converted =
          value == null ? null : part(value, shape.resolve(component.getGenericType()));
      if (converted != null) {
        object.put(component.getName(), converted);
      }
    }
    return object;
  }

  /** A lambda says by itself what it is, as it must inside a Map of options. */
  private Object behaviour(Object value, Shape declared) {
    Class<?> actual = value.getClass();
    boolean isLambda = actual.isSynthetic() && actual.getInterfaces().length == 1;
    Shape api =
        isLambda && !declared.type().isInterface() ? Shape.of(actual.getInterfaces()[0]) : declared;
    if (!api.type().isInterface()) {
      throw new IllegalArgumentException(
          actual.getName()
              + " has no JavaScript form: use a record or a Map, or declare it as an interface");
    }
    List<Method> methods = api.abstractMethods();
    return methods.size() == 1 ? function(value, api, methods) : methods(value, api);
  }

  private Exports methods(Object target, Shape api) {
    Exports object = new Exports();
    api.callableMethods().stream()
        .collect(Collectors.groupingBy(Method::getName, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, overloads) -> object.function(name, function(target, api, overloads)));
    return object;
  }

  /** Of overloads it takes the one whose number of parameters is nearest. */
  private NativeFunction function(Object target, Shape api, List<Method> overloads) {
    return arguments -> {
      Method method = overloads.getFirst();
      for (Method other : overloads) {
        int given = arguments.count();
        if (Math.abs(other.getParameterCount() - given)
            < Math.abs(method.getParameterCount() - given)) {
          method = other;
        }
      }
      session.callbacksRunning++;
      try {
        Object result = Reflection.invoke(method, target, javaArguments(api, method, arguments));
        return convert(session, result, api.resolve(method.getGenericReturnType()));
      } catch (RuntimeException thrown) {
        throw new JsThrow(bridge.toError(thrown));
      } finally {
        session.callbacksRunning--;
      }
    };
  }

  private @Nullable Object[] javaArguments(Shape api, Method method, Arguments arguments) {
    Type[] types = method.getGenericParameterTypes();
    @Nullable Object[] values = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      String what = "Argument " + (i + 1) + " of " + method.getName();
      values[i] = ToJava.convert(session, arguments.value(i), api.resolve(types[i]), what);
    }
    return values;
  }

  static List<?> elementsOf(Object array) {
    return IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)).toList();
  }

  private static byte[] remainingOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }

  private static double exactly(Number number) {
    double real = number.doubleValue();
    if (!Double.isFinite(real)
        || BigDecimal.valueOf(real).compareTo(new BigDecimal(number.toString())) != 0) {
      throw new ClassCastException(
          number + " has more digits than a JavaScript number holds: pass it as a string");
    }
    return real;
  }
}
