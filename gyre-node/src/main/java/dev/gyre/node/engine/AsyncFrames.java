package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/**
 * One value that follows a program's asynchronous flow: the engine carries it to promise jobs, and
 * a {@link JsValue} to the callback that it holds.
 */
public final class AsyncFrames {
  private final JsRealm realm;
  private final JSAgent agent;
  private final Symbol key;

  private final Symbol ownerKey;
  private final Symbol labelKey;

  public AsyncFrames(JsRealm realm) {
    this.realm = realm;
    agent = realm.raw().getAgent();
    key = realm.entered(() -> Symbol.create(Strings.fromJavaString("frame")));
    ownerKey = realm.entered(() -> Symbol.create(Strings.fromJavaString("owner")));
    labelKey = realm.entered(() -> Symbol.create(Strings.fromJavaString("label")));
  }

  /** Undefined until one is set. */
  public JsValue current() {
    return new JsValue(realm, agent.getAsyncContextMapping().getOrDefault(key, Undefined.instance));
  }

  /** Runs {@code action} in a flow of its own, all of which {@link #owner} then traces back. */
  public void runFor(Object owner, Runnable action) {
    AsyncContext outer = agent.asyncContextSwap(AsyncContext.empty().withMapping(ownerKey, owner));
    try {
      action.run();
    } finally {
      agent.asyncContextSwap(outer);
    }
  }

  /** Whom the running JavaScript works for, if anyone. */
  public Object owner() {
    return agent.getAsyncContextMapping().getOrDefault(ownerKey, Undefined.instance);
  }

  /** Names the work of the rest of this callback, and of all that follows from it. */
  public void setLabel(String label) {
    agent.asyncContextSwap(agent.getAsyncContextMapping().withMapping(labelKey, label));
  }

  public @Nullable String label() {
    Object label = agent.getAsyncContextMapping().getOrDefault(labelKey, Undefined.instance);
    return label instanceof String text ? text : null;
  }

  /** Returns the frame that it replaces. */
  public JsValue swap(JsValue frame) {
    JsValue previous = current();
    agent.asyncContextSwap(agent.getAsyncContextMapping().withMapping(key, frame.raw()));
    return previous;
  }
}
