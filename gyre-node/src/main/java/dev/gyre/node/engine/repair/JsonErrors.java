package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.json.JSONBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;

/** {@code JSON.parse} with Node's messages, which servers pass on and packages take apart. */
final class JsonErrors extends RepairedBuiltin {
  private JsonErrors(JSContext language, JSBuiltin builtin) {
    super(language, builtin);
  }

  static void install(JSRealm realm) {
    new JsonErrors(realm.getContext(), find(JSONBuiltins.BUILTINS, "parse")).replaceOriginal(realm);
  }

  @Override
  RepairedBuiltin fresh() {
    return new JsonErrors(getContext(), getBuiltin());
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object[] call = frame.getArguments();
    Object given = argument(call, 0);
    TruffleString text = given instanceof TruffleString string ? string : JSRuntime.toString(given);
    if (JSArguments.getUserArgumentCount(call) > 0) {
      // Or an object would be asked for its text twice.
      JSArguments.setUserArgument(call, 0, text);
    }
    try {
      return original().execute(frame);
    } catch (JSException thrown) {
      throw reworded(thrown, text);
    }
  }

  /** If the text is sound, the error is the reviver's. */
  @TruffleBoundary
  private JSException reworded(JSException thrown, TruffleString text) {
    String fault =
        thrown.getErrorType() == JSErrorType.SyntaxError
            ? JsonFault.in(text.toJavaStringUncached())
            : null;
    return fault == null ? thrown : Errors.createSyntaxError(fault, this);
  }
}
