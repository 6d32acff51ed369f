package dev.gyre.node;

import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JsObject;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A JavaScript object behind a Java interface. Each method is a call on its runtime's loop. */
final class Binding extends Facade {
  private final Caller caller;
  private final Supplier<Route> route;
  private final JsObject target;

  /** Of a module, which any guest can load for itself. */
  private final @Nullable String specifier;

  private Binding(
      Caller caller,
      Supplier<Route> route,
      JsObject target,
      @Nullable String specifier,
      Shape api) {
    super(api);
    this.caller = caller;
    this.route = route;
    this.target = target;
    this.specifier = specifier;
  }

  static Object of(Caller caller, JsObject target, Shape api) {
    Route route = Caller.to(target.guest());
    return new Binding(caller, () -> route, target, null, api).proxy();
  }

  /** As {@code exports}, but its calls go wherever {@code route} takes them. */
  static Object ofModule(Object exports, String specifier, Supplier<Route> route) {
    Binding first = behind(exports);
    if (first == null) {
      return exports;
    }
    return new Binding(first.caller, route, first.target, specifier, first.api).proxy();
  }

  /** The object that {@code value} stands for, if it is bound to one of this guest's. */
  static @Nullable JsObject targetOf(@Nullable Object value, Guest guest) {
    Binding binding = behind(value);
    return binding != null && binding.target.guest().equals(guest) ? binding.target : null;
  }

  @Override
  @Nullable Object call(Method method, @Nullable Object[] arguments) {
    Shape returned = api.resolve(method.getGenericReturnType());
    Request request =
        new Request(
            caller,
            "The result of " + method.getName(),
            returned.isFuture() ? returned.argument(0) : returned,
            guest -> invocation(guest, method, arguments));
    return returned.isFuture()
        ? caller.submit(route.get(), request)
        : caller.await(route.get(), request);
  }

  private static @Nullable Binding behind(@Nullable Object value) {
    return value != null
            && Proxy.isProxyClass(value.getClass())
            && Proxy.getInvocationHandler(value) instanceof Binding binding
        ? binding
        : null;
  }

  private Request.Invocation invocation(Guest guest, Method method, @Nullable Object[] arguments) {
    Type[] types = method.getGenericParameterTypes();
    ToJavaScript converter = new ToJavaScript(caller, guest);
    List<@Nullable Object> converted = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      Object argument = arguments[i];
      Shape shape = api.resolve(types[i]);
      if (method.isVarArgs() && i == types.length - 1 && argument != null) {
        ToJavaScript.elementsOf(argument)
            .forEach(one -> converted.add(converter.convert(one, shape.argument(0))));
      } else {
        converted.add(converter.convert(argument, shape));
      }
    }
    return specifier == null || target.guest().equals(guest)
        ? Request.Invocation.of("invoke", target, method.getName(), converted)
        : Request.Invocation.of("invokeIn", specifier, method.getName(), converted);
  }
}
