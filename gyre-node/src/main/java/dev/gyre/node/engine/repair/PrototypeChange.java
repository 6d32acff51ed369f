package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.builtins.ObjectFunctionBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Arrays;

/**
 * {@code Object.setPrototypeOf}. The engine rebuilds the object, and looks up the place of each
 * property anew. A change that keeps coming, as Express makes two for each request, gets a {@link
 * PrototypeMove} that remembers those places.
 */
final class PrototypeChange extends RepairedBuiltin {
  private static final int MAX_MOVES = 8;
  private static final int REPEATS_FOR_MOVE = 500;
  private static final int COUNTERS = 61;

  @Children private PrototypeMove[] moves = new PrototypeMove[0];

  // By hash, so that counting keeps no object alive.
  private final int[] counted = new int[COUNTERS];
  private final int[] repeats = new int[COUNTERS];

  private PrototypeChange(JSContext language, JSBuiltin builtin) {
    super(language, builtin);
  }

  static void install(JSRealm realm) {
    // Where realms share code, the prototype is a plain property, and changing it is cheap.
    if (!realm.getContext().isMultiContext()) {
      new PrototypeChange(
              realm.getContext(), find(ObjectFunctionBuiltins.BUILTINS, "setPrototypeOf"))
          .replaceOriginal(realm);
    }
  }

  @Override
  RepairedBuiltin fresh() {
    return new PrototypeChange(getContext(), getBuiltin());
  }

  @Override
  @ExplodeLoop
  public Object execute(VirtualFrame frame) {
    Object[] call = frame.getArguments();
    if (!(argument(call, 0) instanceof JSObject object
        && argument(call, 1) instanceof JSObject prototype)) {
      return original().execute(frame);
    }
    for (PrototypeMove move : moves) {
      if (move.tryOn(object, prototype)) {
        return object;
      }
    }
    Shape before = object.getShape();
    Object result = original().execute(frame);
    if (moves.length < MAX_MOVES && keepsComing(before, object, prototype)) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      PrototypeMove[] more = Arrays.copyOf(moves, moves.length + 1);
      more[moves.length] = insert(new PrototypeMove(before, prototype, getContext()));
      moves = more;
    }
    return result;
  }

  @TruffleBoundary
  private boolean keepsComing(Shape before, JSObject changed, JSObject prototype) {
    if (changed.getShape() == before || !PrototypeMove.suits(before)) {
      return false;
    }
    int hash = 31 * System.identityHashCode(before) + System.identityHashCode(prototype);
    int slot = Math.floorMod(hash, COUNTERS);
    if (counted[slot] == hash) {
      return ++repeats[slot] == REPEATS_FOR_MOVE;
    }
    counted[slot] = hash;
    repeats[slot] = 0;
    return false;
  }
}
