package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.FunctionBodyNode;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.Set;

/** The body of every function. It runs only if the {@link StackReserve} is left beneath it. */
final class GuardedBody extends FunctionBodyNode {
  GuardedBody(JavaScriptNode body) {
    super(body);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    EntryWatch.functionBegins(this);
    // A function that was compiled into its caller has no frame of its own.
    if (CompilerDirectives.inCompiledCode() && !CompilerDirectives.inCompilationRoot()) {
      return getBody().execute(frame);
    }
    StackReserve reserve = RealmState.of(JSRealm.getMain(this)).stack;
    int outer = reserve.enter(this);
    try {
      return getBody().execute(frame);
    } finally {
      reserve.leave(outer);
    }
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new GuardedBody(cloneUninitialized(getBody(), tags));
  }
}
