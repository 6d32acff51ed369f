package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;

/** The JavaScript engine and its compiler, which any number of realms can share. */
public final class JsEngine implements AutoCloseable {
  /** Interpreting is slower but correct, so the engine mentions it only when asked to. */
  private static final String WARN_OPTION = "engine.WarnInterpreterOnly";

  private final Engine engine =
      Engine.newBuilder("js")
          .allowExperimentalOptions(true)
          .option(WARN_OPTION, System.getProperty("polyglot." + WARN_OPTION, "false"))
          .build();

  /**
   * Creates a global scope with the language's own globals and nothing else.
   *
   * @param translator says how an exception from a {@link NativeFunction} appears to JavaScript
   */
  public JsRealm newRealm(Function<RuntimeException, JsError> translator) {
    Context context =
        Context.newBuilder("js")
            .engine(engine)
            .allowExperimentalOptions(true)
            .option("js.stack-trace-api", "true")
            .option("js.shebang", "true")
            // Most functions of a package are never called, and need no syntax tree.
            .option("js.lazy-translation", "true")
            .option("js.console", "false")
            .option("js.print", "false")
            .option("js.load", "false")
            .option("js.graal-builtin", "false")
            .option("js.java-package-globals", "false")
            .option("js.global-arguments", "false")
            .build();
    JsRealm realm = new JsRealm(context, translator);
    refuseImports(realm);
    return realm;
  }

  /** Left to itself, the engine answers {@code import()} with a complaint about file access. */
  private static void refuseImports(JsRealm realm) {
    realm
        .raw()
        .getContext()
        .setImportModuleDynamicallyCallback(
            (caller, _, request) -> {
              String message = "Gyre does not support import(), only require: " + request.specifier();
              Object reject = JSObject.get(caller.getPromiseConstructor(), Strings.constant("reject"));
              Object[] reason = {Errors.createError(message).getErrorObject()};
              return (JSDynamicObject) JSRuntime.call(reject, caller.getPromiseConstructor(), reason);
            });
  }

  @Override
  public void close() {
    engine.close();
  }
}
