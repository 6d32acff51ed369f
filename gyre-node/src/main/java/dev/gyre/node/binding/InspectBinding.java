package dev.gyre.node.binding;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Introspection;

/** What util.inspect and util.types need to know about a value, and JavaScript cannot ask. */
final class InspectBinding {
  private InspectBinding() {}

  static void install(Exports exports) {
    exports.function("kindOf", a -> Introspection.kindOf(a.value(0)));
    exports.function("namedKeys", a -> Introspection.namedKeys(a.value(0)));
    exports.function("internals", a -> Introspection.internals(a.value(0)));
  }
}
