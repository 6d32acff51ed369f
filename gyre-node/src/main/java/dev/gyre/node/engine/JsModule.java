package dev.gyre.node.engine;

import com.oracle.js.parser.ir.Module.ImportPhase;
import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord.Status;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSModuleLoader;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import com.oracle.truffle.js.runtime.objects.SyntheticModuleRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.repair.RealmState;
import dev.gyre.node.engine.repair.TopLevelAwaits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An ES module of one realm. Its methods are for a {@link NativeFunction} to call. */
public final class JsModule {
  private final JsRealm realm;
  private final JSRealm scope;
  private final AbstractModuleRecord record;

  private JsModule(JsRealm realm, JSRealm scope, AbstractModuleRecord record) {
    this.realm = realm;
    this.scope = scope;
    this.record = record;
  }

  /**
   * Parses a module.
   *
   * @param dependency given a specifier and its attributes, returns an {@link Opaque} JsModule
   * @param describe is given {@code import.meta} to fill in
   * @param importer answers its {@code import()} in place of the realm's loader
   */
  public static JsModule parse(
      JsScope scope,
      String text,
      String url,
      JsValue dependency,
      JsValue describe,
      @Nullable JsValue importer) {
    JsRealm realm = dependency.realm();
    JSModuleLoader loader =
        (_, request) -> {
          Object found = callBack(dependency, request.specifier().toString(), attributes(request));
          if (Opaque.unwrap(found) instanceof JsModule module) {
            return module.record;
          }
          throw new IllegalStateException("No module for " + request.specifier());
        };
    JSModuleData code = realm.parser().module(text, url, importer);
    return new JsModule(realm, scope.raw(), new JSModuleRecord(code, loader, describe));
  }

  /** A module without text, whose exports {@code run} gives with {@link #setExport}. */
  public static JsModule synthetic(JsScope scope, String url, List<String> names, JsValue run) {
    return new JsModule(
        run.realm(),
        scope.raw(),
        new SyntheticModuleRecord(
            scope.raw().getContext(),
            Source.newBuilder(JavaScriptLanguage.ID, "", url).build(),
            null,
            names.stream().map(Strings::fromJavaString).toList(),
            _ -> callBack(run)));
  }

  /** For text that is not valid CommonJS: whether it is, or was meant to be, an ES module. */
  public static boolean readsAsModule(String text, JsRealm realm) {
    return realm.parser().readsFurtherAsModule(text);
  }

  /** A module that stands for something else, as {@link FacadeModule} describes. */
  public static JsModule facade(String url, JsValue names, JsValue run, JsValue read) {
    JsRealm realm = run.realm();
    return new JsModule(realm, realm.raw(), new FacadeModule(realm.raw(), url, names, run, read));
  }

  /** Finds every module that this one needs. */
  public void load() {
    record.loadRequestedModulesSync(scope, Undefined.instance);
  }

  /** What its text imports, each as a specifier and attributes. */
  public List<List<Object>> requests() {
    return ((CyclicModuleRecord) record)
        .getRequestedModules().stream()
            .map(request -> List.<Object>of(request.specifier().toString(), attributes(request)))
            .toList();
  }

  /** Binds its imports to their exports. It must be loaded. */
  public void link() {
    record.link(scope);
  }

  /** The name that the language's standard has for how far it has come. */
  public String status() {
    return record.getStatus().name();
  }

  /** Throws what it, or a module that it needs, threw when it ran. */
  public void rethrowFailure() {
    if (record instanceof CyclicModuleRecord text
        && text.hasBeenEvaluated()
        && text.getEvaluationError() != null) {
      throw JSRuntime.rethrow(text.getEvaluationError());
    }
  }

  public void setExport(String name, JsValue value) {
    ((SyntheticModuleRecord) record)
        .setSyntheticModuleExport(Strings.fromJavaString(name), value.raw());
  }

  public boolean hasTopLevelAwait() {
    return record instanceof CyclicModuleRecord text && text.hasTLA();
  }

  /** Whether it, or a module that it needs, has a top-level await. It must be loaded. */
  public boolean isAsync() {
    return anyInGraph(module -> module instanceof CyclicModuleRecord text && text.hasTLA());
  }

  /** Whether it, or a module that it needs, is on the stack. It must be loaded. */
  public boolean isRunning() {
    return anyInGraph(module -> module.getStatus() == Status.Evaluating);
  }

  /** Whether it has run without an error, to its end or to a top-level await. */
  public boolean hasRun() {
    Status status = record.getStatus();
    return (status == Status.Evaluated || status == Status.EvaluatingAsync)
        && !(record instanceof CyclicModuleRecord text && text.getEvaluationError() != null);
  }

  /** The number and the text of the line whose top-level await it is at, if it is at one. */
  public @Nullable List<Object> waitingLine() {
    return record instanceof JSModuleRecord text
        ? TopLevelAwaits.waitingIn(text)
            .map(
                at ->
                    List.<Object>of(
                        at.getStartLine(),
                        at.getSource().getCharacters(at.getStartLine()).toString()))
            .orElse(null)
        : null;
  }

  /** Links and runs it, once, and gives the promise of its end. It must be loaded and at rest. */
  public JsValue evaluate() {
    record.link(scope);
    return new JsValue(realm, record.evaluate(scope));
  }

  /** As {@link #evaluate}, for a module that is not async. It throws what the module throws. */
  public void evaluateNow() {
    record.link(scope);
    record.evaluateSync(scope);
  }

  public JsValue namespace() {
    return new JsValue(realm, record.getModuleNamespace(ImportPhase.Evaluation));
  }

  /** Makes a facade read its exports again. */
  public void refresh() {
    ((FacadeModule) record).refresh();
  }

  /** The hooks belong to the whole engine, so they hold nothing and ask the realm or module. */
  static void installHooks(JSContext language) {
    language.setImportModuleDynamicallyCallback(JsModule::importDynamically);
    language.setImportMetaInitializer(
        (meta, module) -> {
          JsValue describe = (JsValue) module.getHostDefined();
          callBack(describe, new JsValue(describe.realm(), meta));
        });
  }

  /** Calls from within the engine, which knows only its own exceptions. */
  static Object callBack(JsValue function, Object... arguments) {
    try {
      return function.call(arguments).raw();
    } catch (JsThrow thrown) {
      throw JSRuntime.getException(thrown.value().raw());
    }
  }

  private static @Nullable JSDynamicObject importDynamically(
      JSRealm caller, @Nullable ScriptOrModule referrer, ModuleRequest request) {
    JsValue own = referrer == null ? null : Parser.importerOf(referrer.getSource());
    if (!((own != null ? own : RealmState.of(caller).importer) instanceof JsValue importer)) {
      return null;
    }
    String from = referrer == null ? "" : referrer.getSource().getName();
    return (JSDynamicObject)
        callBack(importer, request.specifier().toString(), from, attributes(request));
  }

  private static Map<String, String> attributes(ModuleRequest request) {
    Map<String, String> attributes = new HashMap<>();
    request.attributes().forEach((key, value) -> attributes.put(key.toString(), value.toString()));
    return attributes;
  }

  private boolean anyInGraph(Predicate<AbstractModuleRecord> test) {
    Set<AbstractModuleRecord> seen = new HashSet<>(List.of(record));
    for (Deque<AbstractModuleRecord> left = new ArrayDeque<>(seen); !left.isEmpty(); ) {
      AbstractModuleRecord module = left.remove();
      if (test.test(module)) {
        return true;
      }
      if (module instanceof CyclicModuleRecord text) {
        text.getRequestedModules().stream()
            .map(text::getImportedModule)
            .filter(seen::add)
            .forEach(left::add);
      }
    }
    return false;
  }
}
