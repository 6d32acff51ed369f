package dev.gyre.web;

import dev.gyre.http.Response;

/** Tells caches which of a request's headers a response depends on. */
final class Vary {
  private Vary() {}

  static Response by(String header, Response response) {
    return response.headers().hasToken("Vary", header)
        ? response
        : response.plusHeader("Vary", header);
  }
}
