package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.PromiseRejectionTracker;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;

/** The engine's public rejection handler fires before ticks have had their turn; this does not. */
record RejectionRelay(JsRealm realm, RejectionListener listener)
    implements PromiseRejectionTracker {
  @Override
  public void promiseRejected(JSDynamicObject promise, Object reason) {
    AsyncContext context = realm.raw().getAgent().getAsyncContextMapping();
    listener.rejected(new JsValue(realm, promise), new JsValue(realm, reason, context));
  }

  @Override
  public void promiseRejectionHandled(JSDynamicObject promise) {
    listener.handled(new JsValue(realm, promise));
  }

  @Override
  public void promiseRejectedAfterResolved(JSDynamicObject promise, Object reason) {
    listener.settledAgain("reject", new JsValue(realm, promise), new JsValue(realm, reason));
  }

  @Override
  public void promiseResolvedAfterResolved(JSDynamicObject promise, Object value) {
    listener.settledAgain("resolve", new JsValue(realm, promise), new JsValue(realm, value));
  }
}
