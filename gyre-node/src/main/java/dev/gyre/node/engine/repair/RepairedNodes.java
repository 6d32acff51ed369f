package dev.gyre.node.engine.repair;

import com.oracle.truffle.js.nodes.JSFrameSlot;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import com.oracle.truffle.js.nodes.function.FunctionBodyNode;
import com.oracle.truffle.js.runtime.JSContext;

/** Builds the syntax trees of a program, with Gyre's nodes in place of the faulty ones. */
final class RepairedNodes extends NodeFactory {
  @Override
  public JSTargetableNode createDeleteProperty(
      JavaScriptNode target, JavaScriptNode key, boolean isStrict) {
    return key instanceof JSConstantNode
        ? super.createDeleteProperty(target, key, isStrict)
        : new TableDelete(target, key, isStrict);
  }

  /** The engine notes where a function waits only if what it awaits has this tag. */
  @Override
  public JavaScriptNode createAwait(
      JSContext language,
      JSFrameSlot state,
      JavaScriptNode awaited,
      JSReadFrameSlotNode flow,
      JSReadFrameSlotNode result) {
    awaited.addCallTag();
    return super.createAwait(language, state, awaited, flow, result);
  }

  @Override
  public FunctionBodyNode createFunctionBody(JavaScriptNode body) {
    return new GuardedBody(body);
  }
}
