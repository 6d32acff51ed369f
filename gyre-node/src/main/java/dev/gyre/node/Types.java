package dev.gyre.node;

import dev.gyre.node.Structure.Property;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.Form.Kind;
import dev.gyre.node.link.Misfit;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Knows, for each Java type, what to ask of a JavaScript value. Safe from any thread. */
final class Types {
  private final List<Converter> converters;
  private final Map<Shape, Form> forms = new ConcurrentHashMap<>();

  Types(List<Converter> converters) {
    this.converters = converters;
  }

  @Nullable Converter converterOf(Class<?> type) {
    for (Converter converter : converters) {
      if (converter.handles(type)) {
        return converter;
      }
    }
    return null;
  }

  Form formOf(Shape shape) {
    Form known = forms.get(shape);
    // Published only when whole, since a form is filled in after it is made.
    return known != null
        ? known
        : forms.computeIfAbsent(shape, _ -> build(shape, new HashMap<>(), 0));
  }

  private Form build(Shape shape, Map<Shape, Form> begun, int depth) {
    Class<?> type = shape.type();
    if (depth > Misfit.MAX_DEPTH) {
      throw new IllegalArgumentException("The type arguments of " + type.getName() + " never end");
    }
    if (type == Optional.class) {
      return build(shape.argument(0), begun, depth + 1);
    }
    if (begun.containsKey(shape)) {
      return begun.get(shape);
    }
    Kind kind = kindOf(shape);
    List<Property> properties = kind == Kind.FIELDS ? Structure.of(type).writable() : List.of();
    List<String> names =
        kind == Kind.LIVE
            ? shape.abstractMethods().stream().map(Method::getName).distinct().toList()
            : properties.stream().map(Property::name).toList();
    Form form = new Form(kind, type.getSimpleName(), names);
    begun.put(shape, form);
    List<Shape> parts =
        switch (kind) {
          case SEQUENCE -> List.of(shape.argument(0));
          case MAP -> List.of(shape.argument(0), shape.argument(1));
          default -> properties.stream().map(property -> shape.resolve(property.type())).toList();
        };
    parts.forEach(part -> form.parts.add(build(part, begun, depth + 1)));
    return form;
  }

  private Kind kindOf(Shape shape) {
    Class<?> type = shape.type();
    if (type == void.class || type == Void.class) {
      return Kind.IGNORED;
    } else if (shape.isFuture()) {
      return Kind.PROMISE;
    } else if (type == Object.class || converterOf(type) != null) {
      return Kind.ANY;
    } else if (type == byte[].class || type == ByteBuffer.class) {
      return Kind.BYTES;
    } else if (Textual.isOne(type)) {
      return Textual.takesDate(type) ? Kind.DATE : Kind.PRIMITIVE;
    } else if (type.isArray() || Iterable.class.isAssignableFrom(type)) {
      return Kind.SEQUENCE;
    } else if (Map.class.isAssignableFrom(type)) {
      return Kind.MAP;
    } else if (type.isInterface()) {
      return Kind.LIVE;
    }
    return Structure.isOne(type) ? Kind.FIELDS : Kind.PRIMITIVE;
  }
}
