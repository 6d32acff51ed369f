package dev.gyre.node;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Java type as it is declared, with its type arguments filled in as far as they are known. */
record Shape(Class<?> type, List<Shape> arguments) {
  static final Shape ANY = of(Object.class);

  static Shape of(Class<?> type) {
    return new Shape(type, type.isArray() ? List.of(of(type.componentType())) : List.of());
  }

  /** A type argument, or an array's element. */
  Shape argument(int index) {
    return index < arguments.size() ? arguments.get(index) : ANY;
  }

  /** The shape of a type that is written inside this one, as a method's or a component's is. */
  Shape resolve(Type written) {
    return switch (written) {
      case Class<?> plain -> of(plain);
      case ParameterizedType generic ->
          new Shape(
              (Class<?>) generic.getRawType(),
              Arrays.stream(generic.getActualTypeArguments()).map(this::resolve).toList());
      case GenericArrayType array -> {
        Shape element = resolve(array.getGenericComponentType());
        yield new Shape(element.type.arrayType(), List.of(element));
      }
      case WildcardType any ->
          resolve(
              any.getLowerBounds().length > 0 ? any.getLowerBounds()[0] : any.getUpperBounds()[0]);
      case TypeVariable<?> variable -> bindingOf(variable);
      default -> ANY;
    };
  }

  /** As reflection would give it, for a {@link Converter}. */
  Type asType() {
    if (type.isArray() || arguments.isEmpty()) {
      return type;
    }
    return new ParameterizedType() {
      @Override
      public Type[] getActualTypeArguments() {
        return arguments.stream().map(Shape::asType).toArray(Type[]::new);
      }

      @Override
      public Type getRawType() {
        return type;
      }

      @Override
      public @Nullable Type getOwnerType() {
        return type.getDeclaringClass();
      }
    };
  }

  boolean isFuture() {
    return type == CompletableFuture.class || type == CompletionStage.class || type == Future.class;
  }

  /** Of an interface: its own and its parents', in an order that is the same in every run. */
  List<Method> callableMethods() {
    return Arrays.stream(type.getMethods())
        .filter(method -> !Modifier.isStatic(method.getModifiers()) && !isOfObject(method))
        .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
        .toList();
  }

  /** Of those, the ones that an implementation must have. */
  List<Method> abstractMethods() {
    return callableMethods().stream().filter(method -> !method.isDefault()).toList();
  }

  /** Comparator, for one, declares equals again. */
  private static boolean isOfObject(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(
            own ->
                own.getName().equals(method.getName())
                    && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
  }

  private Shape bindingOf(TypeVariable<?> variable) {
    int index = List.<Type>of(type.getTypeParameters()).indexOf(variable);
    if (index >= 0) {
      return argument(index);
    }
    return Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .map(parent -> resolve(parent).bindingOf(variable))
        .filter(bound -> !bound.equals(ANY))
        .findFirst()
        .orElse(ANY);
  }
}
