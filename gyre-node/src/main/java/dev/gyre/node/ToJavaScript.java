package dev.gyre.node;

import dev.gyre.node.host.Host;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.JsObject;
import dev.gyre.node.link.Members;
import dev.gyre.node.link.Misfit;
import dev.gyre.node.link.Undefined;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a Java value one that a guest takes. Data is copied. Of any other object JavaScript gets
 * only the methods of the interface that it is declared as.
 */
final class ToJavaScript {
  private final Caller caller;
  private final Guest guest;
  private int depth;

  ToJavaScript(Caller caller, Guest guest) {
    this.caller = caller;
    this.guest = guest;
  }

  /**
   * Converts a value that is declared as {@code shape}.
   *
   * @throws IllegalArgumentException if it has no JavaScript form
   */
  @Nullable Object convert(@Nullable Object value, Shape shape) {
    if (shape.type() == void.class) {
      return Undefined.VALUE;
    }
    if (value == null) {
      return null;
    }
    if (++depth > Misfit.MAX_DEPTH) {
      throw new IllegalArgumentException("A value contains itself, or is nested too deeply");
    }
    JsObject own = Binding.targetOf(value, guest);
    Converter converter = own != null ? null : caller.types.converterOf(value.getClass());
    Object converted =
        converter != null
            ? plain(converter.toData(value), Shape.ANY)
            : own != null ? own : plain(value, shape);
    depth--;
    return converted;
  }

  static List<?> elementsOf(Object array) {
    return IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)).toList();
  }

  private @Nullable Object plain(@Nullable Object value, Shape shape) {
    return switch (value) {
      case null -> null;
      case Boolean _, Instant _ -> value;
      case CharSequence _, Character _, Enum<?> _ -> value.toString();
      case Number number -> Numbers.toJavaScript(number);
      case byte[] bytes -> bytes.clone();
      case ByteBuffer bytes -> Host.copyOf(bytes);
      case Optional<?> maybe ->
          maybe.isPresent() ? convert(maybe.get(), shape.argument(0)) : Undefined.VALUE;
      case CompletionStage<?> stage -> later(stage, shape.argument(0));
      case Set<?> members -> new Members(items(members, shape));
      case Collection<?> members -> items(members, shape);
      case Map<?, ?> map -> entries(map, shape);
      case Object array when array.getClass().isArray() -> items(elementsOf(array), shape);
      case Object known when Textual.isValue(known) -> known.toString();
      case Object data when Structure.isOne(data.getClass()) && !hasBehaviour(shape) ->
          properties(data, shape);
      default -> behaviour(value, shape);
    };
  }

  private static boolean hasBehaviour(Shape shape) {
    return shape.type().isInterface() && !shape.abstractMethods().isEmpty();
  }

  /** A future of its own, so that the end of the runtime cancels nothing of the host's. */
  private CompletableFuture<@Nullable Object> later(CompletionStage<?> stage, Shape shape) {
    CompletableFuture<@Nullable Object> copy = new CompletableFuture<>();
    var _ =
        stage
            .<@Nullable Object>thenApply(
                value -> new ToJavaScript(caller, guest).convert(value, shape))
            .handle(
                (value, thrown) ->
                    thrown == null
                        ? copy.complete(value)
                        : copy.completeExceptionally(JavaFailure.of(thrown)));
    return copy;
  }

  private List<@Nullable Object> items(Collection<?> members, Shape shape) {
    List<@Nullable Object> items = new ArrayList<>();
    members.forEach(member -> items.add(convert(member, shape.argument(0))));
    return items;
  }

  private Map<String, @Nullable Object> entries(Map<?, ?> map, Shape shape) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    map.forEach((key, value) -> object.put(String.valueOf(key), convert(value, shape.argument(1))));
    return object;
  }

  /** A null property is left out, so that a record of options gets the package's defaults. */
  private Map<String, Object> properties(Object data, Shape declared) {
    Shape shape = declared.type() == data.getClass() ? declared : Shape.of(data.getClass());
    Map<String, Object> object = new LinkedHashMap<>();
    for (Structure.Property property : Structure.of(data.getClass()).readable()) {
      Object converted = convert(property.read(data), shape.resolve(property.type()));
      if (converted != null && !(converted instanceof Undefined)) {
        object.put(property.name(), converted);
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
              + " has no JavaScript form: use a record, a bean or a Map, declare it as an"
              + " interface, or give the builder a Converter");
    }
    List<Method> methods = api.abstractMethods();
    return methods.size() == 1
        ? new Callback(caller, value, api, methods)
        : Callback.all(caller, value, api);
  }
}
