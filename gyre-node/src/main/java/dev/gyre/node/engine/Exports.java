package dev.gyre.node.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the members of an object for JavaScript. */
public final class Exports {
  final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  public void value(String name, @Nullable Object value) {
    members.put(name, value);
  }

  public void function(String name, NativeFunction function) {
    members.put(name, function);
  }

  /** Adds a function that returns undefined. */
  public void procedure(String name, Consumer<Arguments> procedure) {
    function(
        name,
        arguments -> {
          procedure.accept(arguments);
          return null;
        });
  }
}
