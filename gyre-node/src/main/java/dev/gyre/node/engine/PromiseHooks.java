package dev.gyre.node.engine;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;

/** Reports each step in the life of a realm's promises. */
public final class PromiseHooks {
  private static final HiddenKey LISTENER = new HiddenKey("promiseListener");

  private PromiseHooks() {}

  /**
   * Calls {@code listener(step, promise, parent)}, where the steps 0 to 3 are creation, resolution,
   * and the start and end of a reaction.
   */
  public static void listen(JsRealm realm, JsValue listener) {
    JSObjectUtil.putHiddenProperty(realm.raw().getGlobalObject(), LISTENER, listener);
    realm.raw().getContext().setPromiseHook(PromiseHooks::relay);
  }

  /** The engine has one hook for all its realms, so each keeps its own listener. */
  private static void relay(int step, JSDynamicObject promise, JSDynamicObject parent) {
    JSDynamicObject global = JSRealm.getMain(null).getGlobalObject();
    if (JSObjectUtil.getHiddenProperty(global, LISTENER) instanceof JsValue listener) {
      listener.call(step, listener.sibling(promise), listener.sibling(parent));
    }
  }
}
