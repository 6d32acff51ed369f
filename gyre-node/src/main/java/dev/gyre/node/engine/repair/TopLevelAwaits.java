package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.nodes.control.TopLevelAwaitModuleBodyNode;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import java.lang.reflect.Field;
import java.util.Optional;

/** Finds the {@code await} at which a module stands, which the engine does not tell. */
public final class TopLevelAwaits {
  private static final Field BODY =
      Internals.field(TopLevelAwaitModuleBodyNode.class, "resumptionRootNode");
  private static final Field STATE = Internals.field(AbstractAwaitNode.class, "stateSlot");

  private TopLevelAwaits() {}

  /** Empty if the module has ended, or only waits for a module that it imports. */
  public static Optional<SourceSection> waitingIn(JSModuleRecord module) {
    MaterializedFrame frame = module.getEnvironment();
    if (!module.hasTLA() || frame == null) {
      return Optional.empty();
    }
    // Its own root node only links the module.
    Node root = ((RootCallTarget) module.getFunctionData().getCallTarget()).getRootNode();
    return NodeUtil.findAllNodeInstances(root, TopLevelAwaitModuleBodyNode.class).stream()
        .map(start -> (Node) Internals.get(BODY, start))
        .flatMap(body -> NodeUtil.findAllNodeInstances(body, AbstractAwaitNode.class).stream())
        .filter(await -> isWaiting(frame, (int) Internals.get(STATE, await)))
        .findFirst()
        .map(Node::getEncapsulatingSourceSection);
  }

  private static boolean isWaiting(MaterializedFrame frame, int stateSlot) {
    return frame.isInt(stateSlot) && frame.getInt(stateSlot) != 0;
  }
}
