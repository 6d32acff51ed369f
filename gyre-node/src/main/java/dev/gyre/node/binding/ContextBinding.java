package dev.gyre.node.binding;

import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.PromiseHooks;

/** The context behind AsyncLocalStorage, and the hooks on promises. */
final class ContextBinding {
  private ContextBinding() {}

  static void install(Exports exports, Host host) {
    AsyncFrames frames = new AsyncFrames(host.realm);
    exports.function("current", _ -> frames.current());
    exports.function("swap", a -> frames.swap(a.value(0)));
    exports.procedure("watchPromises", a -> PromiseHooks.listen(host.realm, a.value(0)));
    ProgramStack observed = host.observedStack();
    if (observed != null) {
      exports.procedure("serve", a -> observed.serve(a.string(0)));
    }
  }
}
