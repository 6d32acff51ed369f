package dev.gyre.node.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;

/**
 * The one body that all native functions of a realm share; each closes over its Java code. Unlike
 * host interop this needs no reflection, which is slow until compiled.
 */
final class NativeCall extends JavaScriptRootNode {
  private final Conversions conversions;

  private NativeCall(JSRealm realm, Conversions conversions) {
    super(realm.getContext().getLanguage(), null, null);
    this.conversions = conversions;
  }

  static JSFunctionData body(JSRealm realm, Conversions conversions) {
    return JSFunctionData.createCallOnly(
        realm.getContext(),
        new NativeCall(realm, conversions).getCallTarget(),
        0,
        Strings.EMPTY_STRING);
  }

  static JSFunctionObject closure(JSRealm realm, JSFunctionData body, NativeFunction function) {
    Object[] captured = {function};
    return JSFunction.create(realm, body, Truffle.getRuntime().createMaterializedFrame(captured));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return call(frame.getArguments());
  }

  @TruffleBoundary(transferToInterpreterOnException = false)
  private Object call(Object[] frame) {
    JSFunctionObject callee = (JSFunctionObject) JSArguments.getFunctionObject(frame);
    return conversions.invoke((NativeFunction) callee.getEnclosingFrame().getArguments()[0], frame);
  }
}
