package dev.gyre.http;

import dev.gyre.loop.Promise;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Follows redirects, by the rules of the Fetch standard. */
final class Redirects {
  private static final Set<Integer> STATUSES = Set.of(301, 302, 303, 307, 308);

  private static final List<String> ABOUT_THE_BODY =
      List.of(
          "Content-Type",
          "Content-Length",
          "Content-Encoding",
          "Content-Language",
          "Content-Location",
          "Expect");

  /** Any other header may be a credential too, under a name such as X-Api-Key. */
  private static final Set<String> SAFE_ELSEWHERE =
      Set.of(
          "accept",
          "accept-encoding",
          "accept-language",
          "cache-control",
          "content-encoding",
          "content-language",
          "content-type",
          "range",
          "user-agent");

  private Redirects() {}

  static Promise<ClientResponse> follow(
      ClientRequest request, int left, Function<ClientRequest, Promise<ClientResponse>> sender) {
    return sender
        .apply(request)
        .thenCompose(
            response -> {
              Optional<String> location = response.headers().get("Location");
              if (!STATUSES.contains(response.status()) || location.isEmpty()) {
                return Promise.resolve(response.loop(), response);
              }
              response.body().close();
              if (left == 0) {
                throw refusal("There are more redirects than the limit");
              }
              return follow(next(request, response.status(), location.get()), left - 1, sender);
            });
  }

  private static ClientRequest next(ClientRequest request, int status, String location) {
    boolean becomesGet =
        status == 303
            ? !request.method().equals("HEAD")
            : status <= 302 && request.method().equals("POST");
    ClientRequest next = requestFor(becomesGet ? "GET" : request.method(), request.uri(), location);
    if (request.origin.secure() && !next.origin.secure()) {
      throw refusal("A redirect leads from https to http");
    }
    if (!becomesGet && !request.hasRepeatableBody()) {
      throw refusal("A redirect needs the request's body again, which was a stream");
    }
    Headers headers = request.headers();
    for (String name : becomesGet ? ABOUT_THE_BODY : List.<String>of()) {
      headers = headers.without(name);
    }
    return next.withHeaders(next.origin.equals(request.origin) ? headers : safeElsewhere(headers))
        .withBody(becomesGet ? Body.empty() : request.body);
  }

  private static ClientRequest requestFor(String method, URI base, String location) {
    try {
      URI reference = new URI(escaped(location));
      // URI follows RFC 2396, which drops the last segment before a reference that is only a query.
      boolean keepsPath =
          location.isEmpty() || location.startsWith("?") || location.startsWith("#");
      String query =
          location.startsWith("?") || base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
      return ClientRequest.of(
          method,
          base.resolve(keepsPath ? new URI(base.getRawPath() + query + reference) : reference));
    } catch (URISyntaxException | IllegalArgumentException unusable) {
      throw refusal("The Location of a redirect is not an http or https URI");
    }
  }

  /** Servers send spaces and UTF-8 as they are. Each character of a header is one byte. */
  private static String escaped(String location) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < location.length(); i++) {
      char c = location.charAt(i);
      boolean fits = c > ' ' && c < 0x7F && "\"<>\\^`{|}".indexOf(c) < 0;
      escaped.append(fits ? String.valueOf(c) : "%%%02X".formatted((int) c));
    }
    return escaped.toString();
  }

  private static Headers safeElsewhere(Headers headers) {
    Headers kept = Headers.NONE;
    for (int i = 0; i < headers.size(); i++) {
      if (SAFE_ELSEWHERE.contains(headers.name(i).toLowerCase(Locale.ROOT))) {
        kept = kept.plus(headers.name(i), headers.value(i));
      }
    }
    return kept;
  }

  private static HttpException refusal(String why) {
    return new HttpException("ERR_HTTP_REDIRECT", 502, why);
  }
}
