package dev.gyre.http;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

record PromisedReply(Promise<? extends Reply> promise) implements Reply {
  static Reply required(@Nullable Reply reply) {
    if (reply == null) {
      throw new NullPointerException("The handler gave null, not a response");
    }
    return reply;
  }

  @Override
  public Reply map(Function<? super Response, ? extends Reply> change) {
    return new PromisedReply(promise.<Reply>then(reply -> required(reply).map(change)));
  }

  @Override
  public Reply recover(Function<? super Throwable, ? extends Reply> substitute) {
    return new PromisedReply(
        promise.<Reply>then(reply -> required(reply).recover(substitute), substitute));
  }

  @Override
  public Promise<Response> toPromise(EventLoop loop) {
    return promise.thenCompose(reply -> required(reply).toPromise(loop));
  }
}
