package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.PromiseReactionRecord;
import java.util.function.Consumer;

/**
 * Tells a listener where each function begins and each await goes on. Until there is one, it costs
 * nothing.
 */
public final class EntryWatch {
  private static final Assumption NEVER_WATCHED = Truffle.getRuntime().createAssumption("entries");

  private EntryWatch() {}

  public static void watch(JSRealm realm, Consumer<Node> listener) {
    RealmState.of(realm).onEntry = listener;
    NEVER_WATCHED.invalidate();
  }

  static void functionBegins(Node body) {
    if (!NEVER_WATCHED.isValid()) {
      Consumer<Node> listener = RealmState.of(JSRealm.getMain(body)).onEntry;
      if (listener != null) {
        tell(listener, body);
      }
    }
  }

  static void jobBegins(Node job, PromiseReactionRecord reaction) {
    if (!NEVER_WATCHED.isValid()) {
      Consumer<Node> listener = RealmState.of(JSRealm.getMain(job)).onEntry;
      if (listener != null) {
        tellOfAwait(listener, reaction);
      }
    }
  }

  @TruffleBoundary
  private static void tell(Consumer<Node> listener, Node body) {
    listener.accept(body.getRootNode());
  }

  @TruffleBoundary
  private static void tellOfAwait(Consumer<Node> listener, PromiseReactionRecord reaction) {
    Node await = AwaitingCallers.awaitOf(reaction);
    if (await != null) {
      listener.accept(await);
    }
  }
}
