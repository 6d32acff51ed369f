package dev.gyre.node;

import dev.gyre.node.engine.JsValue;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JavaScript object behind a Java interface. Each method is a call on the runtime's loop. */
final class Binding extends Facade {
  private final Session session;
  private final JsValue target;

  private Binding(Session session, JsValue target, Shape api) {
    super(api);
    this.session = session;
    this.target = target;
  }

  /**
   * On the loop's thread.
   *
   * @throws ClassCastException if the object lacks a method of the interface
   */
  static Object of(Session session, JsValue target, Shape api) {
    Bridge bridge = session.bridge();
    List<String> names = api.abstractMethods().stream().map(Method::getName).distinct().toList();
    List<String> missing =
        names.stream().filter(name -> !bridge.call("has", target, name).isTruthy()).toList();
    boolean isFunction = names.size() == 1 && bridge.call("isCallable", target).isTruthy();
    if (!missing.isEmpty() && !isFunction) {
      throw new ClassCastException(
          "The JavaScript object is no %s: it has no %s"
              .formatted(api.type().getSimpleName(), String.join(", ", missing)));
    }
    return new Binding(session, target, api).proxy();
  }

  /** The object that {@code value} stands for, if it is bound to one of this session's. */
  static @Nullable JsValue targetOf(@Nullable Object value, Session session) {
    return value != null
            && Proxy.isProxyClass(value.getClass())
            && Proxy.getInvocationHandler(value) instanceof Binding binding
            && binding.session == session
        ? binding.target
        : null;
  }

  @Override
  @Nullable Object call(Method method, @Nullable Object[] arguments) {
    Shape returned = api.resolve(method.getGenericReturnType());
    Call.Start start =
        call -> call.run("invoke", target, method.getName(), convert(method, arguments));
    String what = "The result of " + method.getName();
    return returned.isFuture()
        ? session.submit(what, returned.argument(0), start)
        : session.await(what, returned, start);
  }

  private List<@Nullable Object> convert(Method method, @Nullable Object[] arguments) {
    Type[] types = method.getGenericParameterTypes();
    List<@Nullable Object> converted = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      Object argument = arguments[i];
      Shape shape = api.resolve(types[i]);
      if (method.isVarArgs() && i == types.length - 1 && argument != null) {
        ToJavaScript.elementsOf(argument)
            .forEach(one -> converted.add(ToJavaScript.convert(session, one, shape.argument(0))));
      } else {
        converted.add(ToJavaScript.convert(session, argument, shape));
      }
    }
    return converted;
  }
}
