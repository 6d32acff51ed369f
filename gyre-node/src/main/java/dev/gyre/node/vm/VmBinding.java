package dev.gyre.node.vm;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsScope;
import dev.gyre.node.engine.JsScope.Script;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.TimeLimit;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.time.Duration;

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
        "parse", a -> new Opaque(Script.parse(realm, a.string(0), a.string(1), a.bool(2))));
    exports.function(
        "parseFunction",
        a ->
            new Opaque(
                Script.parseFunction(realm, a.string(0), a.string(1), a.bool(2), a.strings(3))));
    exports.function("run", a -> run(realm, a));
  }

  /** Takes the scope, the script and perhaps a time limit in milliseconds. */
  private static JsValue run(JsRealm realm, Arguments arguments) {
    JsScope scope = scope(arguments);
    Script script = arguments.opaque(1, Script.class);
    if (arguments.isAbsent(2)) {
      return scope.run(script);
    }
    long millis = arguments.int64(2);
    return TimeLimit.run(realm, Duration.ofMillis(millis), () -> scope.run(script))
        .orElseThrow(
            () ->
                JsError.error(
                    "ERR_SCRIPT_EXECUTION_TIMEOUT",
                    "Script execution timed out after " + millis + "ms"));
  }

  private static JsScope scope(Arguments arguments) {
    return arguments.opaque(0, JsScope.class);
  }
}
