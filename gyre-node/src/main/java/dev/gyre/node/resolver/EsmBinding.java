package dev.gyre.node.resolver;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsModule;
import dev.gyre.node.engine.JsScope;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;

/** The engine's ES modules. */
public final class EsmBinding {
  private EsmBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function("readsAsModule", a -> JsModule.readsAsModule(a.string(0), host.realm));
    exports.function(
        "parse",
        a ->
            new Opaque(
                JsModule.parse(
                    JsScope.of(host.realm),
                    a.string(0),
                    a.string(1),
                    a.value(2),
                    a.value(3),
                    null)));
    exports.function(
        "facade",
        a -> new Opaque(JsModule.facade(a.string(0), a.value(1), a.value(2), a.value(3))));
    exports.procedure("load", a -> module(a).load());
    exports.function("isAsync", a -> module(a).isAsync());
    exports.function("isRunning", a -> module(a).isRunning());
    exports.function("hasRun", a -> module(a).hasRun());
    exports.function("waitingLine", a -> module(a).waitingLine());
    exports.function("evaluate", a -> module(a).evaluate());
    exports.procedure("evaluateNow", a -> module(a).evaluateNow());
    exports.function("namespace", a -> module(a).namespace());
    exports.procedure("refresh", a -> module(a).refresh());
  }

  private static JsModule module(Arguments arguments) {
    return arguments.opaque(0, JsModule.class);
  }
}
