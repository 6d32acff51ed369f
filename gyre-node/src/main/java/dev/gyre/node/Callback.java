package dev.gyre.node;

import dev.gyre.node.link.Form;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.JavaFunction;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The methods of one name that JavaScript may call on a Java object. */
final class Callback implements JavaFunction {
  private final Caller caller;
  private final Object target;
  private final Shape api;
  private final List<Method> methods;
  private final List<List<Form>> overloads;

  Callback(Caller caller, Object target, Shape api, List<Method> methods) {
    this.caller = caller;
    this.target = target;
    this.api = api;
    this.methods = methods;
    overloads =
        methods.stream()
            .map(method -> parameters(method).stream().map(caller.types::formOf).toList())
            .toList();
  }

  /** An object with the methods of an interface, even if that has only one. */
  static Map<String, Object> all(Caller caller, Object target, Shape api) {
    Map<String, Object> object = new LinkedHashMap<>();
    api.callableMethods().stream()
        .collect(Collectors.groupingBy(Method::getName, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, methods) -> object.put(name, new Callback(caller, target, api, methods)));
    return object;
  }

  @Override
  public List<List<Form>> overloads() {
    return overloads;
  }

  @Override
  public @Nullable Object call(Guest from, int overload, List<@Nullable Object> arguments) {
    Method method = methods.get(overload);
    List<Shape> shapes = parameters(method);
    try {
      @Nullable Object[] values = new Object[shapes.size()];
      for (int i = 0; i < values.length; i++) {
        String what = "Argument " + (i + 1) + " of " + method.getName();
        values[i] = ToJava.convert(caller, arguments.get(i), shapes.get(i), what);
      }
      Object result = Reflection.invoke(method, target, values);
      return new ToJavaScript(caller, from)
          .convert(result, api.resolve(method.getGenericReturnType()));
    } catch (RuntimeException thrown) {
      throw JavaFailure.of(thrown);
    }
  }

  private List<Shape> parameters(Method method) {
    return Arrays.stream(method.getGenericParameterTypes()).map(api::resolve).toList();
  }
}
