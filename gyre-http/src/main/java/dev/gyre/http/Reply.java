package dev.gyre.http;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.util.Objects;
import java.util.function.Function;

/** What a {@link Handler} returns: a {@link Response}, or the promise of one. */
public sealed interface Reply permits Response, PromisedReply {
  /** Answers when the promise is fulfilled. A rejection counts as the handler throwing. */
  static Reply when(Promise<? extends Reply> promise) {
    return new PromisedReply(Objects.requireNonNull(promise));
  }

  /** Changes the response: at once if there is one, or else when it comes. */
  Reply map(Function<? super Response, ? extends Reply> change);

  /** Answers with the substitute if this fails. */
  Reply recover(Function<? super Throwable, ? extends Reply> substitute);

  /** The response, for an async function to await. */
  Promise<Response> toPromise(EventLoop loop);
}
