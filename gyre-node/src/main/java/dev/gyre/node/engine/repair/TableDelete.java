package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.builtins.ReflectBuiltins;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.control.DeletePropertyNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code delete object[key]}. The engine gives an object a new shape for each key that comes or
 * goes, which is slow, and remembers each deleted key for ever. So once this place in the program
 * has deleted many different keys, it turns the objects that it meets into hash tables.
 */
final class TableDelete extends DeletePropertyNode {
  private static final int KEYS_OF_A_RECORD = 12;

  @Child private DeletePropertyNode delete = DeletePropertyNode.create(strict);

  /** Only hashes, since code that realms share must hold nothing of theirs. */
  private final int[] seen = new int[KEYS_OF_A_RECORD];

  private int distinct;

  @SuppressWarnings("NullAway") // Without operands, only executeEvaluated is called.
  TableDelete(@Nullable JavaScriptNode target, @Nullable JavaScriptNode key, boolean isStrict) {
    super(isStrict, target, key);
  }

  static void install(JSRealm realm) {
    new Reflective(
            realm.getContext(), RepairedBuiltin.find(ReflectBuiltins.BUILTINS, "deleteProperty"))
        .replaceOriginal(realm);
  }

  @Override
  public Object executeWithTarget(VirtualFrame frame, Object target) {
    return executeEvaluated(target, propertyNode.execute(frame));
  }

  @Override
  public boolean executeEvaluated(Object target, Object key) {
    if (target instanceof JSObject object && !JSDictionary.isJSDictionaryObject(object)) {
      prepare(object, key);
    }
    return delete.executeEvaluated(target, key);
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new TableDelete(
        cloneUninitialized(targetNode, tags), cloneUninitialized(propertyNode, tags), strict);
  }

  @TruffleBoundary
  private void prepare(JSObject target, Object key) {
    if (!hasSeenManyKeys(key.hashCode())) {
      return;
    }
    JSObject object = target;
    while (object instanceof JSProxyObject proxy
        && proxy.getProxyTarget() instanceof JSObject inner) {
      object = inner;
    }
    if (JSOrdinary.isJSOrdinaryObject(object)) {
      JSDictionary.makeDictionaryObject(object, "delete");
    } else {
      DeletedKeys.limit(object.getShape());
    }
  }

  /** Realms on several threads may race here, which at worst delays the answer. */
  private boolean hasSeenManyKeys(int hash) {
    int count = distinct;
    if (count == seen.length) {
      return true;
    }
    for (int at = 0; at < count; at++) {
      if (seen[at] == hash) {
        return false;
      }
    }
    seen[count] = hash;
    distinct = count + 1;
    return false;
  }

  /** {@code Reflect.deleteProperty}, through which the traps of a proxy delete. */
  private static final class Reflective extends RepairedBuiltin {
    @Child private TableDelete delete = new TableDelete(null, null, false);

    Reflective(JSContext language, JSBuiltin builtin) {
      super(language, builtin);
    }

    @Override
    RepairedBuiltin fresh() {
      return new Reflective(getContext(), getBuiltin());
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return argument(frame.getArguments(), 0) instanceof JSObject target
          ? delete.executeEvaluated(target, argument(frame.getArguments(), 1))
          : original().execute(frame);
    }
  }
}
