package dev.gyre.node.engine;

import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import dev.gyre.node.engine.regex.Expressions;
import dev.gyre.node.engine.text.TextBuiltins;
import java.util.List;

/**
 * A global scope in which to run scripts: a realm's own, or a further one with built-ins of its own
 * that shares the realm's job queue. Its methods are for a {@link NativeFunction} to call.
 */
public final class JsScope {
  /**
   * Parsed text, which any scope of the realm can run any number of times. Its {@code import()}
   * gives the promise of {@code importer(specifier, fileName, attributes)}.
   */
  public static final class Script {
    private final ScriptNode code;

    private Script(ScriptNode code) {
      this.code = code;
    }

    public static Script parse(JsRealm realm, String text, String fileName, JsValue importer) {
      return new Script(realm.parser().script(text, fileName, importer));
    }

    /** A script whose value is a function with that body. */
    public static Script parseFunction(
        JsRealm realm, String body, String fileName, JsValue importer, List<String> parameters) {
      return new Script(realm.parser().function(body, fileName, parameters, importer));
    }
  }

  private final JsRealm owner;
  private final JSRealm scope;

  private JsScope(JsRealm owner, JSRealm scope) {
    this.owner = owner;
    this.scope = scope;
  }

  public static JsScope of(JsRealm realm) {
    return new JsScope(realm, realm.raw());
  }

  public static JsScope createIn(JsRealm realm) {
    JSRealm child = realm.raw().createChildRealm();
    Expressions.install(child, JsEngine.compiles());
    child.setEmbedderData(realm.raw().getEmbedderData());
    TextBuiltins.install(child, realm.region());
    return new JsScope(realm, child);
  }

  JSRealm raw() {
    return scope;
  }

  public JsValue global() {
    return new JsValue(owner, scope.getGlobalObject());
  }

  /** Makes scripts look their global names up in {@code global}, which may be a proxy. */
  public void replaceGlobal(JsValue global) {
    scope.setGlobalObject((JSDynamicObject) global.raw());
  }

  public JsValue run(Script script) {
    return new JsValue(owner, script.code.run(scope));
  }
}
