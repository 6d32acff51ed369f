package dev.gyre.http;

/**
 * Answers requests, on the loop's thread.
 *
 * {@snippet :
 * Handler atOnce = request -> Response.text("Hello");
 * Handler promised = request -> Reply.when(request.text().then(Response::text));
 * Handler awaiting = Handler.async(request -> Response.text(request.text().await()));
 * }
 */
@FunctionalInterface
public interface Handler {
  /** Called once the head has arrived. Whatever it throws is logged, and answered with 500. */
  Reply handle(Request request) throws Exception;

  /** This handler inside {@code filter}. Of several, the one added last sees a request first. */
  default Handler with(Filter filter) {
    Filter.Next next = request -> request.exchange.replyOf(this);
    return request -> filter.filter(request, next);
  }

  /** Runs {@code handler} as an async function, so that it can {@code await}. */
  static Handler async(Handler handler) {
    return request -> Reply.when(request.loop().async(() -> handler.handle(request)));
  }
}
