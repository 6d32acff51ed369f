package dev.gyre.web;

import dev.gyre.http.Body;
import dev.gyre.http.Filter;
import dev.gyre.http.Headers;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A filter that compresses text, JSON, XML and the like for clients that take gzip. It leaves alone
 * bodies under 1 KiB, ranges, event streams, and responses with {@code Cache-Control:
 * no-transform}.
 */
public final class Compression implements Filter {
  private static final int SMALLEST = 1024;

  /** A larger body is compressed a piece at a time, with the loop's other work in between. */
  private static final int LARGEST_AT_ONCE = 64 * 1024;

  private static final Pattern COMPRESSIBLE =
      Pattern.compile("text/(?!event-stream).*|.*[/+](json|xml|javascript|x-ndjson|wasm)");

  private static final Pattern REFUSED = Pattern.compile("(?i).*;\\s*q=0(\\.0*)?");

  private Compression() {}

  public static Filter gzip() {
    return new Compression();
  }

  @Override
  public Reply filter(Request request, Next next) {
    return next.handle(request).map(response -> offer(request, response));
  }

  private static Response offer(Request request, Response response) {
    if (response.status() == 304) {
      return Vary.by("Accept-Encoding", response);
    }
    if (!isWorthwhile(response)) {
      return response;
    }
    Response varying = Vary.by("Accept-Encoding", response);
    return takesGzip(request) ? compressed(varying) : varying;
  }

  private static boolean isWorthwhile(Response response) {
    Headers headers = response.headers();
    return response.body().length().orElse(SMALLEST) >= SMALLEST
        && response.status() != 206
        && COMPRESSIBLE.matcher(MediaTypes.of(headers)).matches()
        && headers.get("Content-Encoding").isEmpty()
        && !headers.hasToken("Cache-Control", "no-transform");
  }

  private static boolean takesGzip(Request request) {
    List<String> offers = request.headers().tokens("Accept-Encoding");
    return offerOf("gzip", offers)
        .or(() -> offerOf("*", offers))
        .filter(REFUSED.asMatchPredicate().negate())
        .isPresent();
  }

  private static Optional<String> offerOf(String coding, List<String> offers) {
    return offers.stream()
        .filter(offer -> offer.split(";", 2)[0].strip().equalsIgnoreCase(coding))
        .findFirst();
  }

  private static Response compressed(Response plain) {
    Headers headers =
        plain
            .headers()
            .without("Accept-Ranges")
            .without("Content-Length")
            .plus("Content-Encoding", "gzip");
    // The bytes are no longer those that a strong tag names.
    Optional<String> strongTag = headers.get("ETag").filter(tag -> !tag.startsWith("W/"));
    Response coded =
        plain.withHeaders(strongTag.map(tag -> headers.with("ETag", "W/" + tag)).orElse(headers));
    return plain
        .body()
        .inMemory()
        .filter(bytes -> bytes.remaining() <= LARGEST_AT_ONCE)
        .map(bytes -> coded.withBody(Body.of(GzipSource.compress(bytes))))
        .orElseGet(() -> coded.transformBody(GzipSource::new));
  }
}
