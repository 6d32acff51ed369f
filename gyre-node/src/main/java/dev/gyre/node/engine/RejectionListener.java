package dev.gyre.node.engine;

/** Hears of promises that are rejected while nothing handles them. */
public interface RejectionListener {
  /** The promise was rejected and has no handler yet. */
  void rejected(JsValue promise, JsValue reason);

  /** A promise reported to {@link #rejected} got its first handler. */
  void handled(JsValue promise);

  /** A promise that was already resolved got a call of "resolve" or "reject", to no effect. */
  void settledAgain(String how, JsValue promise, JsValue value);
}
