package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.builtins.json.JSONBuiltins;
import com.oracle.truffle.js.builtins.json.JSONData;
import com.oracle.truffle.js.builtins.json.JSONStringifyStringNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSObject;

/** {@code JSON.stringify}, which the engine stops at 1,000 levels, and Node at several thousand. */
final class DeepJson extends RepairedBuiltin {
  /** Looking for a cycle takes time in the square of the depth, so there is still a limit. */
  private static final int MAX_DEPTH = 10_000;

  private DeepJson(JSContext language, JSBuiltin builtin) {
    super(language, builtin);
  }

  static void install(JSRealm realm) {
    new DeepJson(realm.getContext(), find(JSONBuiltins.BUILTINS, "stringify"))
        .replaceOriginal(realm);
  }

  @Override
  RepairedBuiltin fresh() {
    return new DeepJson(getContext(), getBuiltin());
  }

  @Override
  void adjust(JSBuiltinNode created) {
    NodeUtil.findFirstNodeInstance(created, JSONStringifyStringNode.class)
        .replace(new Writer(getContext()));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return original().execute(frame);
  }

  private static final class Writer extends JSONStringifyStringNode {
    @Child private JSONStringifyStringNode engine;

    Writer(JSContext language) {
      super(language);
      engine = create(language);
    }

    @Override
    public Object execute(Object settings, Object key, JSObject holder) {
      return engine.execute(new Deeper((JSONData) settings), key, holder);
    }
  }

  private static final class Deeper extends JSONData {
    Deeper(JSONData settings) {
      super(settings.getGap(), settings.getReplacerFnObj(), settings.getPropertyList());
    }

    @Override
    public boolean stackTooDeep() {
      return stack.size() > MAX_DEPTH;
    }
  }
}
