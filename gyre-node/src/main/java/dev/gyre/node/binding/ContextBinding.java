package dev.gyre.node.binding;

import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.Exports;

/** The context behind AsyncLocalStorage. */
final class ContextBinding {
  private ContextBinding() {}

  static void install(Exports exports, Host host) {
    AsyncFrames frames = new AsyncFrames(host.realm);
    exports.function("current", _ -> frames.current());
    exports.function("swap", a -> frames.swap(a.value(0)));
  }
}
