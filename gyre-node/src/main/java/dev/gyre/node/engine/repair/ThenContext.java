package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.builtins.PromisePrototypeBuiltins;
import com.oracle.truffle.js.nodes.access.PropertySetNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;

/**
 * {@code then} without a handler for rejection. The engine keeps the asynchronous context only with
 * a handler, so a rejection that passed through would be reported outside of its store.
 */
final class ThenContext extends RepairedBuiltin {
  /** On the promise that {@code then} returns. */
  static final HiddenKey KEY = new HiddenKey("context");

  @Child private PropertySetNode note = PropertySetNode.createSetHidden(KEY, getContext());

  private ThenContext(JSContext language, JSBuiltin builtin) {
    super(language, builtin);
  }

  static void install(JSRealm realm) {
    new ThenContext(realm.getContext(), find(PromisePrototypeBuiltins.BUILTINS, "then"))
        .replaceOriginal(realm);
  }

  @Override
  RepairedBuiltin fresh() {
    return new ThenContext(getContext(), getBuiltin());
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // There is one undefined, and one empty context.
  public Object execute(VirtualFrame frame) {
    Object derived = original().execute(frame);
    AsyncContext current = getRealm().getAgent().getAsyncContextMapping();
    if (current != AsyncContext.empty()
        && argument(frame.getArguments(), 1) == Undefined.instance
        && derived instanceof JSPromiseObject promise) {
      note.setValue(promise, current);
    }
    return derived;
  }
}
