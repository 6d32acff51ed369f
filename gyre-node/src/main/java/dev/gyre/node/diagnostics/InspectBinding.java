package dev.gyre.node.diagnostics;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Introspection;

/** What util.inspect and util.types need to know about a value, and JavaScript cannot ask. */
public final class InspectBinding {
  private InspectBinding() {}

  public static void install(Exports exports) {
    exports.function("kindOf", a -> Introspection.kindOf(a.value(0)));
    exports.function("namedKeys", a -> Introspection.namedKeys(a.value(0)));
    exports.function("internals", a -> Introspection.internals(a.value(0)));
  }
}
