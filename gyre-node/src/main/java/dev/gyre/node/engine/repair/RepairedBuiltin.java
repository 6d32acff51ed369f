package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.builtins.JSBuiltinsContainer;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.FunctionRootNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A new body for one of the engine's built-in functions, which keeps its name, length and look. The
 * body leaves to the original the calls that it gets right.
 */
abstract class RepairedBuiltin extends JSBuiltinNode {
  @Child private @Nullable JSBuiltinNode original;

  RepairedBuiltin(JSContext language, JSBuiltin builtin) {
    super(language, builtin);
  }

  static JSBuiltin find(JSBuiltinsContainer owner, String name) {
    return owner.lookupFunctionByKey(Strings.fromJavaString(name));
  }

  /** Takes effect only before the function's first call. */
  final void replaceOriginal(JSRealm realm) {
    JSFunctionData function = getBuiltin().createFunctionData(realm.getContext());
    function.setRootNode(
        FunctionRootNode.create(
            this, null, function, JSBuiltin.getSourceSection(), null, getBuiltin().getFullName()));
  }

  /** The engine gives a busy call site a body of its own. */
  abstract RepairedBuiltin fresh();

  /** Sees the original before its first call. */
  void adjust(JSBuiltinNode created) {}

  final JSBuiltinNode original() {
    JSBuiltinNode known = original;
    if (known == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      known = insert(createBuiltin(getContext(), getBuiltin(), false, false));
      adjust(known);
      original = known;
    }
    return known;
  }

  static Object argument(Object[] call, int index) {
    return index < JSArguments.getUserArgumentCount(call)
        ? JSArguments.getUserArgument(call, index)
        : Undefined.instance;
  }

  @Override
  public final JavaScriptNode[] getArguments() {
    return original().getArguments();
  }

  @Override
  protected final JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return fresh();
  }
}
