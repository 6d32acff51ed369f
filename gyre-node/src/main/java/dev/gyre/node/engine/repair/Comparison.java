package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Comparator;

/** A program's comparator, whose answer can be any value. */
record Comparison(Object function) implements Comparator<Object> {
  @TruffleBoundary
  static boolean isCallable(Object candidate) {
    return JSRuntime.isCallable(candidate);
  }

  @Override
  public int compare(Object left, Object right) {
    Object answer =
        function instanceof JSFunctionObject plain
            ? JSFunction.call(plain, Undefined.instance, new Object[] {left, right})
            : JSRuntime.call(function, Undefined.instance, new Object[] {left, right});
    // NaN becomes 0, which is what the language asks for.
    return answer instanceof Integer whole ? whole : (int) Math.signum(JSRuntime.toDouble(answer));
  }
}
