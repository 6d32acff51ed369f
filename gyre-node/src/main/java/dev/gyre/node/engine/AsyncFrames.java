package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;

/**
 * One value that follows a program's asynchronous flow: the engine carries it to promise jobs, and
 * a {@link JsValue} to the callback that it holds.
 */
public final class AsyncFrames {
  private final JsRealm realm;
  private final JSAgent agent;
  private final Symbol key = Symbol.create(Strings.fromJavaString("frame"));

  public AsyncFrames(JsRealm realm) {
    this.realm = realm;
    agent = realm.raw().getAgent();
  }

  /** Undefined until one is set. */
  public JsValue current() {
    return new JsValue(realm, agent.getAsyncContextMapping().getOrDefault(key, Undefined.instance));
  }

  /** Returns the frame that it replaces. */
  public JsValue swap(JsValue frame) {
    JsValue previous = current();
    agent.asyncContextSwap(AsyncContext.empty().withMapping(key, frame.raw()));
    return previous;
  }
}
