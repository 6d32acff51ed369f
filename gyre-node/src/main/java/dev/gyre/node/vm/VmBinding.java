package dev.gyre.node.vm;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsModule;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsScope;
import dev.gyre.node.engine.JsScope.Script;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.TimeLimit;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.time.Duration;
import java.util.function.Supplier;

/** Scripts and global scopes, for {@code vm}. */
public final class VmBinding {
  private VmBinding() {}

  public static void install(Exports exports, Host host) {
    JsRealm realm = host.realm;
    exports.value("mainScope", new Opaque(JsScope.of(realm)));
    exports.function("createScope", _ -> new Opaque(JsScope.createIn(realm)));
    exports.function("globalOf", a -> scope(a).global());
    exports.procedure("replaceGlobal", a -> scope(a).replaceGlobal(a.value(1)));
    exports.function(
        "parse", a -> new Opaque(Script.parse(realm, a.string(0), a.string(1), a.value(2))));
    exports.function(
        "parseFunction",
        a ->
            new Opaque(
                Script.parseFunction(realm, a.string(0), a.string(1), a.value(2), a.strings(3))));
    exports.function(
        "run", a -> within(realm, a, 2, () -> scope(a).run(a.opaque(1, Script.class))));
    installModules(exports, realm);
  }

  /** What {@code vm} needs of modules beyond what the program's own loader does. */
  private static void installModules(Exports exports, JsRealm realm) {
    exports.function(
        "parseModule",
        a ->
            new Opaque(
                JsModule.parse(
                    scope(a), a.string(1), a.string(2), a.value(3), a.value(4), a.value(5))));
    exports.function(
        "syntheticModule",
        a -> new Opaque(JsModule.synthetic(scope(a), a.string(1), a.strings(2), a.value(3))));
    exports.function("requests", a -> module(a).requests());
    exports.procedure("link", a -> module(a).link());
    exports.function("status", a -> module(a).status());
    exports.function("hasTopLevelAwait", a -> module(a).hasTopLevelAwait());
    exports.procedure("rethrowFailure", a -> module(a).rethrowFailure());
    exports.procedure("setExport", a -> module(a).setExport(a.string(1), a.value(2)));
    exports.function("evaluate", a -> within(realm, a, 1, module(a)::evaluate));
  }

  /** The argument at {@code limitAt} may be a time limit in milliseconds. */
  private static JsValue within(
      JsRealm realm, Arguments arguments, int limitAt, Supplier<JsValue> code) {
    if (arguments.isAbsent(limitAt)) {
      return code.get();
    }
    long millis = arguments.int64(limitAt);
    return TimeLimit.run(realm, Duration.ofMillis(millis), code)
        .orElseThrow(
            () ->
                JsError.error(
                    "ERR_SCRIPT_EXECUTION_TIMEOUT",
                    "Script execution timed out after " + millis + "ms"));
  }

  private static JsModule module(Arguments arguments) {
    return arguments.opaque(0, JsModule.class);
  }

  private static JsScope scope(Arguments arguments) {
    return arguments.opaque(0, JsScope.class);
  }
}
