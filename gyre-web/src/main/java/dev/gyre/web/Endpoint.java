package dev.gyre.web;

import dev.gyre.http.Reply;

/** Answers the requests of one route, on the loop's thread. */
@FunctionalInterface
public interface Endpoint {
  /** What it throws goes to the router's {@link Router#onError}. */
  Reply handle(WebRequest request) throws Exception;

  /** Runs {@code endpoint} as an async function, so that it can {@code await}. */
  static Endpoint async(Endpoint endpoint) {
    return request -> Reply.when(request.loop().async(() -> endpoint.handle(request)));
  }
}
