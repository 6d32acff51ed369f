package dev.gyre.node.guest;

import dev.gyre.node.engine.Introspection;
import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Readings;
import dev.gyre.node.host.Host;
import dev.gyre.node.link.Entries;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.Misfit;
import dev.gyre.node.link.Undefined;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Takes from a JavaScript value what a {@link Form} asks for. On the loop's thread. */
final class Outbound {
  private static final Set<String> MEMORY =
      Set.of("TypedArray", "DataView", "ArrayBuffer", "SharedArrayBuffer");
  private static final Set<String> SEQUENCES = Set.of("Array", "Set", "TypedArray");
  private static final Set<String> OBJECTS = Set.of("Other", "Map", "Proxy", "Module", "Error");

  /** An error may point at anything, such as a whole socket, and nobody asked for that. */
  private static final int MAX_PARTS_OF_A_PROPERTY = 10_000;

  private final Bridge bridge;
  private long partsLeft;

  private Outbound(Bridge bridge, long maxParts) {
    this.bridge = bridge;
    partsLeft = maxParts;
  }

  static @Nullable Object copy(Bridge bridge, JsValue value, Form form) {
    return new Outbound(bridge, Long.MAX_VALUE).whole(value, form);
  }

  /** Of an error, given as names and values in turn. One that cannot be read is left out. */
  static Entries copyProperties(Bridge bridge, List<JsValue> flat) {
    List<@Nullable Object> copied = new ArrayList<>();
    for (int i = 0; i < flat.size(); i += 2) {
      try {
        Object value =
            new Outbound(bridge, MAX_PARTS_OF_A_PROPERTY).whole(flat.get(i + 1), Form.ANY);
        copied.add(Readings.primitive(flat.get(i)));
        copied.add(value);
      } catch (JsThrow _) {
        // A getter inside it failed, and the error that is being reported matters more.
      }
    }
    return new Entries(copied);
  }

  private @Nullable Object whole(JsValue value, Form form) {
    try {
      return part(value, form, 1);
    } catch (Endless _) {
      return new Misfit("contains itself, or is nested too deeply");
    }
  }

  private @Nullable Object part(JsValue value, Form form, int depth) {
    if (depth > Misfit.MAX_DEPTH || partsLeft-- <= 0) {
      throw new Endless();
    }
    if (form.kind == Form.Kind.IGNORED) {
      return null;
    }
    if (form.kind == Form.Kind.PROMISE) {
      return bridge.hold(bridge.call("handled", value));
    }
    if (Readings.isAbsent(value)) {
      return Readings.isUndefined(value) ? Undefined.VALUE : null;
    }
    Object primitive = Readings.primitive(value);
    if (primitive != null) {
      return primitive;
    }
    String kind = Introspection.kindOf(value);
    Object copied = Readings.isObject(value) ? object(value, kind, form, depth + 1) : null;
    return copied != null ? copied : Misfit.of(brief(value, kind), form.typeName);
  }

  /** Null if it is of another kind than the form takes. */
  private @Nullable Object object(JsValue value, String kind, Form form, int depth) {
    return switch (form.kind == Form.Kind.ANY ? naturalForm(kind) : form.kind) {
      case LIVE -> live(value, form);
      case BYTES -> MEMORY.contains(kind) ? Host.copyOf(Readings.bytes(value)) : null;
      case DATE ->
          kind.equals("Date") && !Double.isNaN(Readings.epochMillis(value))
              ? Instant.ofEpochMilli((long) Readings.epochMillis(value))
              : null;
      case SEQUENCE ->
          SEQUENCES.contains(kind)
              ? parts(listed("members", value), _ -> form.part(0), depth)
              : null;
      case MAP ->
          OBJECTS.contains(kind)
              ? new Entries(parts(listed("entries", value), at -> form.part(at % 2), depth))
              : null;
      case FIELDS ->
          OBJECTS.contains(kind)
              ? parts(form.names.stream().map(value::get).toList(), form::part, depth)
              : null;
      default -> null;
    };
  }

  private static Form.Kind naturalForm(String kind) {
    if (MEMORY.contains(kind)) {
      return Form.Kind.BYTES;
    }
    return kind.equals("Date")
        ? Form.Kind.DATE
        : SEQUENCES.contains(kind) ? Form.Kind.SEQUENCE : Form.Kind.MAP;
  }

  private List<JsValue> listed(String function, JsValue collection) {
    return Readings.elements(bridge.call(function, collection));
  }

  private List<@Nullable Object> parts(List<JsValue> values, IntFunction<Form> forms, int depth) {
    List<@Nullable Object> copied = new ArrayList<>(values.size());
    for (JsValue value : values) {
      copied.add(part(value, forms.apply(copied.size()), depth));
    }
    return copied;
  }

  private Object live(JsValue target, Form form) {
    List<String> missing =
        form.names.stream().filter(name -> !bridge.call("has", target, name).isTruthy()).toList();
    boolean isFunction = form.names.size() == 1 && bridge.call("isCallable", target).isTruthy();
    return missing.isEmpty() || isFunction
        ? bridge.hold(target)
        : new Misfit("is no " + form.typeName + ": it has no " + String.join(", ", missing));
  }

  private static String brief(JsValue value, String kind) {
    String text = kind.equals("Other") ? value.toString() : "of the kind " + kind;
    return text.length() > 60 ? text.substring(0, 60) + "..." : text;
  }

  /** Ends the whole copy, since a cycle with branches would take for ever to reach every depth. */
  private static final class Endless extends RuntimeException {
    private static final long serialVersionUID = 1;

    Endless() {
      super(null, null, false, false);
    }
  }
}
