package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What code that realms share needs to know of the one that runs it. */
public final class RealmState {
  final StackReserve stack = new StackReserve();

  @Nullable Consumer<Node> onEntry;

  public final JobQueue jobs = new JobQueue();
  public final Finalizers finalizers = new Finalizers();

  /** What answers {@code import()}. */
  public @Nullable Object importer;

  public static RealmState of(JSRealm realm) {
    return (RealmState) realm.getEmbedderData();
  }
}
