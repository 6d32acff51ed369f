package dev.gyre.node.engine.repair;

import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;

/** Puts the repairs in place. They belong to the language, so they serve every realm and scope. */
public final class Repairs {
  private Repairs() {}

  /** Call it with {@code realm} entered, before any of its JavaScript is parsed. */
  public static void install(JSRealm realm) {
    RealmState.of(realm).jobs.install(realm.getAgent());
    JSContext language = realm.getContext();
    synchronized (language) {
      if (NodeFactory.getInstance(language) instanceof RepairedNodes) {
        return;
      }
      Internals.set(Internals.field(JSContext.class, "nodeFactory"), language, new RepairedNodes());
      ReactionJob.install(language);
      ThenContext.install(realm);
      ArraySort.install(realm);
      TypedArraySort.install(realm);
      TypedArrayBlocks.install(realm);
      TableDelete.install(realm);
      LongSlice.install(realm);
      PrototypeChange.install(realm);
      Finalizers.install(realm);
      DeepJson.install(realm);
      JsonErrors.install(realm);
    }
  }
}
