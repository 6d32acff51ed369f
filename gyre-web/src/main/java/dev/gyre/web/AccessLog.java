package dev.gyre.web;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.Filter;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.tls.TlsSocket;
import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A filter that gives each request an id, and writes a line once its response is ready:
 *
 * <pre>2030-01-01T00:00:00.120Z 5f0c9e2ab41d7733 192.0.2.7 GET /users/42 200 57 3ms</pre>
 *
 * <p>Those are the time, the id, the client, the method, the path, the status, the body's length
 * and the wait. The query is left out, since it may hold secrets. The id is the request's
 * X-Request-Id if that is short and plain. The response carries it too.
 */
public final class AccessLog implements Filter {
  private record Id(String text) {}

  private static final String HEADER = "X-Request-Id";
  private static final Pattern PLAIN_ID = Pattern.compile("[\\w.-]{1,64}");

  private final Consumer<String> lines;
  private final AtomicLong simulatedIds = new AtomicLong();

  private AccessLog(Consumer<String> lines) {
    this.lines = lines;
  }

  /** {@code lines} runs on the loop of each request, so it must not block for long. */
  public static Filter to(Consumer<String> lines) {
    return new AccessLog(requireNonNull(lines));
  }

  /** Empty unless the request has passed this filter. */
  public static Optional<String> idOf(Request request) {
    return request.attached(Id.class).map(Id::text);
  }

  @Override
  public Reply filter(Request request, Next next) {
    InstantSource clock = request.loop().clock();
    long start = clock.millis();
    String client = addressOf(request.connection());
    String id =
        request
            .headers()
            .get(HEADER)
            .filter(PLAIN_ID.asMatchPredicate())
            .orElseGet(() -> newId(request.loop()));
    return next.handle(request.attach(Id.class, new Id(id)))
        .recover(request::responseTo)
        .map(
            response -> {
              OptionalLong length = response.body().length();
              lines.accept(
                  String.join(
                      " ",
                      Instant.ofEpochMilli(start).toString(),
                      id,
                      client,
                      request.method(),
                      request.path(),
                      String.valueOf(response.status()),
                      length.isPresent() ? String.valueOf(length.getAsLong()) : "-",
                      (clock.millis() - start) + "ms"));
              return response.withHeader(HEADER, id);
            });
  }

  /** A simulation must repeat. */
  private String newId(EventLoop loop) {
    boolean simulated = loop.backend() == BackendKind.SIM;
    return HexFormat.of()
        .toHexDigits(
            simulated ? simulatedIds.incrementAndGet() : ThreadLocalRandom.current().nextLong());
  }

  private static String addressOf(StreamHandle connection) {
    try {
      return switch (connection) {
        case TlsSocket tls -> addressOf(tls.transport());
        case TcpSocket tcp when !tcp.isClosed() ->
            tcp.remoteAddress().getAddress().getHostAddress();
        default -> "-";
      };
    } catch (SystemException gone) {
      return "-";
    }
  }
}
