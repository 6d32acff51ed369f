package dev.gyre.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.Body;
import dev.gyre.http.Headers;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.Timer;
import dev.gyre.loop.io.ByteSink;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Server-sent events to one client, for the thread of its {@link #loop}. A comment every 15 seconds
 * keeps proxies from closing it, and finds a client that has vanished.
 *
 * {@snippet :
 * router.get("/news", request -> EventStream.open(request, events -> events.send("hello")));
 * }
 */
public final class EventStream implements AutoCloseable {
  private static final Duration HEARTBEAT = Duration.ofSeconds(15);

  /** A client that is this far behind is cut off. It can come back with its Last-Event-ID. */
  private static final int MOST_UNSENT = 1024 * 1024;

  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  private static final Response HEAD =
      Response.of(200)
          .withHeaders(
              Headers.of(
                  "Content-Type",
                  "text/event-stream",
                  "Cache-Control",
                  "no-cache",
                  "X-Accel-Buffering",
                  "no"));

  private final Request request;
  private final ByteSink sink;
  private final Timer heartbeat;
  private final Deferred<Boolean> closed;
  private Duration period = HEARTBEAT;
  private long unsent;

  private EventStream(Request request, ByteSink sink) {
    this.request = request;
    this.sink = sink;
    closed = new Deferred<>(loop());
    heartbeat = loop().timer(() -> write(":\n\n")).start(period);
  }

  /**
   * The response for an endpoint to return. Once its head is sent, {@code onOpen} gets the stream.
   */
  public static Response open(WebRequest request, Consumer<? super EventStream> onOpen) {
    return HEAD.withBody(
        Body.writtenBy(
            sink -> {
              EventStream events = new EventStream(request.http(), sink);
              request.http().onAbort(events::close);
              try {
                onOpen.accept(events);
              } catch (RuntimeException | Error thrown) {
                events.stop();
                throw thrown;
              }
            }));
  }

  public EventLoop loop() {
    return request.loop();
  }

  /** The id of the last event that the client had, if it has connected again. */
  public Optional<String> lastEventId() {
    return request
        .headers()
        .get("Last-Event-ID")
        .map(id -> new String(id.getBytes(ISO_8859_1), UTF_8));
  }

  /** How long it may be silent before a comment is sent. */
  public EventStream setHeartbeat(Duration silence) {
    if (!silence.isPositive()) {
      throw new IllegalArgumentException("A heartbeat's period must be positive, not " + silence);
    }
    period = silence;
    if (isOpen()) {
      heartbeat.start(period);
    }
    return this;
  }

  /**
   * Sends an event of the type {@code message}. The promise is never rejected: it gives true once
   * the connection has taken the event, or false if the stream has closed. A sender that does not
   * wait for it may get 1 MiB ahead of the client, and then the stream is closed.
   */
  public Promise<Boolean> send(String data) {
    return write(lines(data));
  }

  /** As {@link #send(String)}, with a type. */
  public Promise<Boolean> send(String type, String data) {
    return write(field("event", type) + lines(data));
  }

  /** As {@link #send(String)}, with a type and an id. */
  public Promise<Boolean> send(String type, String id, String data) {
    return write(field("event", type) + field("id", id) + lines(data));
  }

  public boolean isOpen() {
    return closed.promise().isPending();
  }

  /** Adds a listener for its end: by {@link #close}, by the client, or by the server's shutdown. */
  public EventStream onClose(Runnable listener) {
    var _ = closed.promise().thenAccept(_ -> listener.run());
    return this;
  }

  /** Ends the response after what has been sent. Closing twice does nothing. */
  @Override
  public void close() {
    if (isOpen()) {
      stop();
      var _ = sink.finish().recover(_ -> null);
    }
  }

  private Promise<Boolean> write(String text) {
    if (isOpen() && unsent > MOST_UNSENT) {
      stop();
      sink.close();
    }
    if (!isOpen()) {
      // Not at once, or a function that sends regardless would keep the loop from all other work.
      return loop().delay(Duration.ZERO).then(_ -> false);
    }
    byte[] bytes = text.getBytes(UTF_8);
    unsent += bytes.length;
    heartbeat.start(period);
    return sink.send(ByteBuffer.wrap(bytes))
        .then(
            _ -> {
              unsent -= bytes.length;
              return true;
            },
            _ -> {
              stop();
              return false;
            });
  }

  private void stop() {
    heartbeat.close();
    closed.resolve(true);
  }

  private static String lines(String data) {
    return "data: " + LINE_END.matcher(data).replaceAll("\ndata: ") + "\n\n";
  }

  private static String field(String name, String value) {
    if (LINE_END.matcher(value).find() || value.contains("\0")) {
      throw new IllegalArgumentException("An event's type or id cannot have a line end or NUL");
    }
    return name + ": " + value + "\n";
  }
}
