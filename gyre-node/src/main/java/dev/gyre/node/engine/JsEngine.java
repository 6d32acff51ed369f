package dev.gyre.node.engine;

import com.oracle.truffle.api.Truffle;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.locale.Region;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotAccess;
import org.jspecify.annotations.Nullable;

/** The JavaScript engine and its compiler, which any number of realms can share. */
public final class JsEngine implements AutoCloseable {
  /** Interpreting is slower but correct, so the engine mentions it only when asked to. */
  private static final String WARN_OPTION = "engine.WarnInterpreterOnly";

  static {
    ModulePath.requireAccess();
  }

  /**
   * Found as this class is initialised, so that only one thread starts the engine's own classes.
   */
  private static final boolean COMPILES = !Truffle.getRuntime().getName().equals("Interpreted");

  private final CodeCache code = new CodeCache();
  private final Engine engine =
      Engine.newBuilder().allowExperimentalOptions(true).options(engineOptions()).build();

  /**
   * Creates a global scope with the language's own globals and nothing else.
   *
   * @param translator says how an exception from a {@link NativeFunction} appears to JavaScript
   */
  public JsRealm newRealm(Region region, Function<RuntimeException, JsError> translator) {
    return new JsRealm(scope(region).engine(engine).build(), code, false, region, translator);
  }

  /**
   * As {@link #newRealm}, on an engine that ends with the realm. Code that is never shared runs
   * faster, because the engine may take prototypes and functions for constants.
   */
  public static JsRealm newSoleRealm(
      Region region, Function<RuntimeException, JsError> translator, @Nullable DebugPort debugger) {
    Context.Builder scope = scope(region).options(engineOptions());
    if (debugger != null) {
      debugger.attachTo(scope);
    }
    return new JsRealm(scope.build(), new CodeCache(), debugger != null, region, translator);
  }

  /** Whether this JVM compiles JavaScript, or else only interprets it. */
  public static boolean compiles() {
    return COMPILES;
  }

  @Override
  public void close() {
    engine.close();
  }

  private static Map<String, String> engineOptions() {
    Map<String, String> options = new HashMap<>(Map.of(WARN_OPTION, "false"));
    if (compiles()) {
      // A first compilation gains far more than a second, and costs far less.
      options.put("engine.TraversingQueueFirstTierPriority", "true");
      // The engine copies a function for each caller, and compiles each copy. That pays only for
      // the smallest, such as the built-ins.
      options.put("engine.SplittingMaxCalleeSize", "10");
    }
    options.replaceAll((name, value) -> System.getProperty("polyglot." + name, value));
    return options;
  }

  private static Context.Builder scope(Region region) {
    // WebAssembly is a language of its own. JavaScript is given no other way to reach one.
    return Context.newBuilder()
        .allowPolyglotAccess(PolyglotAccess.ALL)
        .allowExperimentalOptions(true)
        .option("js.polyglot-builtin", "false")
        .option("js.stack-trace-api", "true")
        .option("js.shebang", "true")
        .option("js.string-length-limit", String.valueOf(StringLimit.LONGEST))
        .option("js.locale", region.locale())
        .option("js.allow-narrow-spaces-in-date-format", "false")
        .option("js.import-attributes", "true")
        // Most functions of a package are never called, and need no syntax tree.
        .option("js.lazy-translation", "true")
        // Twice the defaults. Few functions are copied for each caller, so one site meets more
        // kinds of object and callee, and past these limits it looks each of them up anew.
        .option("js.property-cache-limit", "10")
        .option("js.function-cache-limit", "8")
        .option("js.console", "false")
        .option("js.print", "false")
        .option("js.load", "false")
        .option("js.graal-builtin", "false")
        .option("js.java-package-globals", "false")
        .option("js.global-arguments", "false");
  }
}
