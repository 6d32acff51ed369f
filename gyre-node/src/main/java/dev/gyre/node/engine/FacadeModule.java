package dev.gyre.node.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord.Status;
import com.oracle.truffle.js.runtime.objects.ExportResolution;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.SyntheticModuleRecord;
import com.oracle.truffle.js.runtime.util.Pair;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shows a built-in, CommonJS or JSON module as an ES module. It pays only for what is imported: the
 * default export needs no list of names, and an export that nobody names is never read.
 */
final class FacadeModule extends AbstractModuleRecord {
  private final JSRealm realm;
  private final JsValue listNames;
  private final JsValue read;
  private final SyntheticModuleRecord body;

  /** The engine fixes a record's exports when it is made, so each export has a record. */
  private final Map<TruffleString, SyntheticModuleRecord> imported = new HashMap<>();

  private @Nullable Set<TruffleString> names;
  private boolean hasRun;

  /**
   * {@code listNames()} gives the names but "default"; {@code read(name)} follows {@code run()}.
   */
  FacadeModule(JSRealm realm, String url, JsValue listNames, JsValue run, JsValue read) {
    super(
        realm.getContext(), Source.newBuilder(JavaScriptLanguage.ID, "", url).build(), null, null);
    this.realm = realm;
    this.listNames = listNames;
    this.read = read;
    body = new SyntheticModuleRecord(context, source, null, List.of(), _ -> run(run));
  }

  void refresh() {
    if (hasRun) {
      Map.copyOf(imported).forEach(this::fill);
    }
  }

  @Override
  @TruffleBoundary
  public Collection<TruffleString> getExportedNames(Set<JSModuleRecord> visited) {
    if (names == null) {
      Set<TruffleString> found = new HashSet<>(List.of(Strings.DEFAULT));
      Object listed = JsModule.callBack(listNames);
      for (Object name : JSRuntime.createListFromArrayLikeAllowSymbolString(listed)) {
        found.add((TruffleString) name);
      }
      names = found;
    }
    return names;
  }

  @Override
  @TruffleBoundary
  public ExportResolution resolveExport(
      TruffleString name, Set<Pair<? extends AbstractModuleRecord, TruffleString>> visited) {
    if (!name.equals(Strings.DEFAULT) && !getExportedNames().contains(name)) {
      return ExportResolution.notFound();
    }
    SyntheticModuleRecord cell = imported.get(name);
    if (cell == null) {
      cell = new SyntheticModuleRecord(context, source, null, List.of(name), _ -> {});
      cell.link(realm);
      if (hasRun) {
        fill(name, cell);
      }
      imported.put(name, cell);
    }
    return ExportResolution.resolved(cell, name);
  }

  @Override
  public JSPromiseObject loadRequestedModules(JSRealm caller, Object hostDefined) {
    return body.loadRequestedModules(caller, hostDefined);
  }

  @Override
  public void link(JSRealm caller) {
    body.link(caller);
  }

  @Override
  public JSPromiseObject evaluate(JSRealm caller) {
    return body.evaluate(caller);
  }

  @Override
  public void evaluateSync(JSRealm caller) {
    body.evaluateSync(caller);
  }

  @Override
  public Object getModuleSource() {
    return body.getModuleSource();
  }

  @Override
  public Status getStatus() {
    return body.getStatus();
  }

  private void run(JsValue run) {
    JsModule.callBack(run);
    hasRun = true;
    refresh();
  }

  private void fill(TruffleString name, SyntheticModuleRecord cell) {
    cell.setSyntheticModuleExport(name, JsModule.callBack(read, new JsValue(read.realm(), name)));
  }
}
