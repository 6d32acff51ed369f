package dev.gyre.node.scheduling;

import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.PromiseHooks;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.ProgramStack;

/** The context behind AsyncLocalStorage, and the hooks on promises. */
public final class ContextBinding {
  private ContextBinding() {}

  public static void install(Exports exports, Host host) {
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
