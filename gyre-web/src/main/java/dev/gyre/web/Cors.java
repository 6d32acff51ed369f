package dev.gyre.web;

import dev.gyre.http.Filter;
import dev.gyre.http.Headers;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A filter that lets the scripts of other sites call these routes, with any method and header. It
 * is immutable. Put it before a filter that demands a login, since a browser's preflight carries
 * none.
 */
public final class Cors implements Filter {
  private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://[a-z0-9._:\\[\\]-]+");
  private static final String PREFLIGHT_SECONDS = "600";

  /** Empty for any. */
  private final Set<String> origins;

  private final Headers grants;

  private Cors(Set<String> origins, Headers grants) {
    this.origins = origins;
    this.grants = grants;
  }

  /** Each is a scheme, a host and perhaps a port, as in {@code https://app.example.com}. */
  public static Cors allowing(String... origins) {
    if (origins.length == 0 || !Arrays.stream(origins).allMatch(ORIGIN.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "Expected origins such as https://example.com, in lower case and with no path: "
              + List.of(origins));
    }
    return new Cors(Set.copyOf(List.of(origins)), Headers.of());
  }

  public static Cors allowingAnyOrigin() {
    return new Cors(Set.of(), Headers.of());
  }

  /** Lets their requests carry the user's cookies. The origins must have been named. */
  public Cors withCredentials() {
    if (origins.isEmpty()) {
      throw new IllegalStateException(
          "That would let every site act as the user: name the origins");
    }
    return new Cors(origins, grants.with("Access-Control-Allow-Credentials", "true"));
  }

  /** Lets scripts read these headers of a response. */
  public Cors exposing(String... headers) {
    return new Cors(
        origins, grants.plus("Access-Control-Expose-Headers", String.join(", ", headers)));
  }

  @Override
  public Reply filter(Request request, Next next) {
    Headers headers = request.headers();
    Optional<String> allowed =
        origins.isEmpty() ? Optional.of("*") : headers.get("Origin").filter(origins::contains);
    Optional<String> method = headers.get("Access-Control-Request-Method");
    if (!request.method().equals("OPTIONS") || method.isEmpty()) {
      return next.handle(request).map(response -> granted(response, allowed));
    }
    if (allowed.isEmpty()) {
      return granted(new WebException(403, "This origin is not allowed").toResponse(), allowed);
    }
    Headers preflight =
        Headers.of(
            "Access-Control-Allow-Methods",
            method.get(),
            "Access-Control-Allow-Headers",
            String.join(", ", headers.tokens("Access-Control-Request-Headers")),
            "Access-Control-Max-Age",
            PREFLIGHT_SECONDS,
            "Vary",
            "Access-Control-Request-Method, Access-Control-Request-Headers");
    return granted(Response.of(204).withHeaders(preflight), allowed);
  }

  private Response granted(Response response, Optional<String> origin) {
    Response answer = origins.isEmpty() ? response : Vary.by("Origin", response);
    if (origin.isPresent()) {
      answer = answer.withHeader("Access-Control-Allow-Origin", origin.get());
      for (int i = 0; i < grants.size(); i++) {
        answer = answer.plusHeader(grants.name(i), grants.value(i));
      }
    }
    return answer;
  }
}
