package dev.gyre.http;

import dev.gyre.loop.Promise;
import java.util.Objects;

/** What a {@link Handler} returns: a {@link Response}, or the promise of one. */
public sealed interface Reply permits Response, PromisedReply {
  /** Answers when the promise is fulfilled. A rejection counts as the handler throwing. */
  static Reply when(Promise<? extends Reply> promise) {
    return new PromisedReply(Objects.requireNonNull(promise));
  }
}
