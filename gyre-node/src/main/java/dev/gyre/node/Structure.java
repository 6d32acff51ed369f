package dev.gyre.node;

import dev.gyre.node.link.Undefined;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A record or a bean, as named properties. A bean is a class outside the JDK with a constructor
 * that takes nothing, and with public fields or pairs of getters and setters.
 */
record Structure(Class<?> type, List<Property> readable, List<Property> writable) {
  /** {@code access} is a field, a getter or a setter. */
  record Property(String name, Type type, Member access) {
    @Nullable Object read(Object owner) {
      return access instanceof Method getter
          ? Reflection.invoke(getter, owner)
          : Reflection.<@Nullable Object>get(() -> opened((Field) access).get(owner));
    }

    private void write(Object owner, @Nullable Object value) {
      var _ =
          access instanceof Method setter
              ? Reflection.invoke(setter, owner, value)
              : Reflection.get(
                  () -> {
                    opened((Field) access).set(owner, value);
                    return owner;
                  });
    }
  }

  private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu}.*)");
  private static final ClassValue<Structure> KNOWN =
      new ClassValue<>() {
        @Override
        protected Structure computeValue(Class<?> type) {
          return type.isRecord() ? ofRecord(type) : ofBean(type);
        }
      };

  static Structure of(Class<?> type) {
    return KNOWN.get(type);
  }

  static boolean isOne(Class<?> type) {
    return type.isRecord() || (canBeBean(type) && !of(type).writable.isEmpty());
  }

  /** Takes a value for each writable property. A bean keeps its default where that is undefined. */
  Object create(@Nullable Object[] values) {
    if (type.isRecord()) {
      Class<?>[] types =
          Arrays.stream(type.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new);
      return Reflection.get(() -> opened(type.getDeclaredConstructor(types)).newInstance(values));
    }
    Object bean = Reflection.get(() -> opened(type.getDeclaredConstructor()).newInstance());
    for (int i = 0; i < values.length; i++) {
      if (!(values[i] instanceof Undefined)) {
        writable.get(i).write(bean, values[i]);
      }
    }
    return bean;
  }

  private static Structure ofRecord(Class<?> type) {
    List<Property> components =
        Arrays.stream(type.getRecordComponents())
            .map(part -> new Property(part.getName(), part.getGenericType(), part.getAccessor()))
            .toList();
    return new Structure(type, components, components);
  }

  private static Structure ofBean(Class<?> type) {
    Map<String, Property> readable = new TreeMap<>();
    Map<String, Property> writable = new TreeMap<>();
    for (Field field : type.getFields()) {
      if (isOwnState(field) && !Modifier.isTransient(field.getModifiers())) {
        Property property = new Property(field.getName(), field.getGenericType(), field);
        readable.put(property.name, property);
        if (!Modifier.isFinal(field.getModifiers())) {
          writable.put(property.name, property);
        }
      }
    }
    for (Method getter : type.getMethods()) {
      Matcher named = GETTER.matcher(getter.getName());
      if (isOwnState(getter)
          && named.matches()
          && getter.getParameterCount() == 0
          && getter.getReturnType() != void.class) {
        String name = decapitalised(named.group(1));
        readable.put(name, new Property(name, getter.getGenericReturnType(), getter));
        Arrays.stream(type.getMethods())
            .filter(setter -> setter.getName().equals("set" + named.group(1)) && isOwnState(setter))
            .filter(
                setter ->
                    List.of(setter.getParameterTypes()).equals(List.of(getter.getReturnType())))
            .forEach(
                setter ->
                    writable.put(name, new Property(name, getter.getGenericReturnType(), setter)));
      }
    }
    return new Structure(type, List.copyOf(readable.values()), List.copyOf(writable.values()));
  }

  private static boolean canBeBean(Class<?> type) {
    return !isOfJdk(type)
        && !Modifier.isAbstract(type.getModifiers())
        && Arrays.stream(type.getDeclaredConstructors())
            .anyMatch(constructor -> constructor.getParameterCount() == 0);
  }

  /** What a bean inherits from the JDK, such as getClass, is no data of the user's. */
  private static boolean isOwnState(Member member) {
    return !Modifier.isStatic(member.getModifiers()) && !isOfJdk(member.getDeclaringClass());
  }

  private static boolean isOfJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** As JavaBeans does: getName is name, and getURL is URL. */
  private static String decapitalised(String name) {
    return name.length() > 1 && Character.isUpperCase(name.charAt(1))
        ? name
        : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }
}
