package dev.gyre.http;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import org.jspecify.annotations.Nullable;

/** A request that a client has been given, and the promise of its response. */
final class Call {
  final ClientRequest request;
  private final Deferred<ClientResponse> response;

  /** Takes the call out of wherever it is: a queue, an attempt to connect, or a connection. */
  private Runnable withdraw = () -> {};

  private @Nullable IncomingBody answerBody;

  /** How often a server of HTTP/2 has turned it away unseen. */
  int refusals;

  Call(EventLoop loop, ClientRequest request) {
    this.request = request;
    response = new Deferred<>(loop);
    response.onCancel(
        () -> {
          withdraw.run();
          request.body.content.discard();
        });
  }

  Promise<ClientResponse> promise() {
    return response.promise();
  }

  boolean isPending() {
    return promise().isPending();
  }

  void withdrawBy(Runnable withdraw) {
    this.withdraw = withdraw;
  }

  void answer(ClientResponse answer) {
    answerBody = answer.body;
    response.resolve(answer);
  }

  /** Rejects the promise, or once that is fulfilled, the reading of the response's body. */
  void fail(Throwable reason) {
    response.reject(reason);
    if (answerBody != null) {
      answerBody.fail(reason);
    }
    request.body.content.discard();
  }
}
