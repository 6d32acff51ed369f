package dev.gyre.node;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Implements a user's interface. Its default methods, and Object's, stay in Java. */
abstract class Facade implements InvocationHandler {
  final Shape api;

  Facade(Shape api) {
    this.api = api;
  }

  static Shape checked(Class<?> api) {
    if (!api.isInterface()) {
      throw new IllegalArgumentException(api.getName() + " is not an interface");
    }
    return Shape.of(api);
  }

  abstract @Nullable Object call(Method method, @Nullable Object[] arguments);

  final Object proxy() {
    return Proxy.newProxyInstance(api.type().getClassLoader(), new Class<?>[] {api.type()}, this);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A proxy is equal only to itself.
  public final @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    Class<?> owner = method.getDeclaringClass();
    if (owner == Object.class) {
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        default -> api.type().getSimpleName() + " in JavaScript";
      };
    }
    if (!method.isDefault()) {
      return call(method, arguments);
    }
    if (Modifier.isPublic(owner.getModifiers())) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    // invokeDefault refuses an interface that this class cannot see.
    Facade.class.getModule().addReads(owner.getModule());
    return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
        .unreflectSpecial(method, owner)
        .asFixedArity()
        .bindTo(proxy)
        .invokeWithArguments(arguments);
  }
}
