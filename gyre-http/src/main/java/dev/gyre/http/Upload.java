package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.EXPECT;
import static dev.gyre.http.wire.KnownField.HOST;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The sending of one request on one connection. */
final class Upload {
  /** A server may not know of 100-continue. curl waits as long. */
  private static final Duration CONTINUE_WAIT = Duration.ofSeconds(1);

  /** RFC 9110 asks for a length of 0 only where a body would mean something. */
  private static final Set<String> USUALLY_BODILESS =
      Set.of("GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT");

  private final EventLoop loop;
  private final Outlet outlet;
  private final ClientRequest request;
  private final Deferred<@Nullable Void> sent;
  private Body body;
  private long framing;
  private @Nullable Timeout continueWait;
  private @Nullable BodySink sink;
  private boolean complete;

  Upload(Outlet outlet, ClientRequest request) {
    this.loop = outlet.socket.loop();
    this.outlet = outlet;
    this.request = request;
    body = request.body;
    sent = new Deferred<@Nullable Void>(loop);
  }

  /** Fulfilled when the request is all written, and rejected if its body fails. */
  Promise<@Nullable Void> start() {
    if (body.content instanceof Content.File file) {
      follow(file.open(loop).thenAccept(this::opened));
    } else {
      writeHead();
    }
    return sent.promise();
  }

  /** Sends a body that was held back for a 100. */
  void proceed() {
    if (continueWait != null) {
      continueWait.clear();
      continueWait = null;
      writeBody();
    }
  }

  /** For a final response in place of a 100: the body is not wanted. */
  void withholdBody() {
    if (continueWait != null) {
      stop();
    }
  }

  void stop() {
    if (continueWait != null) {
      continueWait.clear();
      continueWait = null;
    }
    sent.resolve(null);
    if (sink != null) {
      sink.fail(new CancellationException("The request has ended"));
    } else {
      body.content.discard();
    }
  }

  /** Neither complete, failed nor stopped. */
  boolean isUnderWay() {
    return sent.promise().isPending();
  }

  boolean isComplete() {
    return complete;
  }

  private void opened(Content content) {
    body = new Body(content, body.trailers);
    if (sent.promise().isPending()) {
      writeHead();
    } else {
      content.discard();
    }
  }

  private void writeHead() {
    Fields fields = request.headers().fields;
    framing = Framing.of(body, fields, true);
    Output out = new Output(256).put(request.method() + " " + request.target + " HTTP/1.1\r\n");
    if (!fields.has(HOST)) {
      out.field("Host", request.origin.authority());
    }
    boolean unannounced = framing == 0 && USUALLY_BODILESS.contains(request.method());
    Framing.writeFields(fields, unannounced ? Head.UNTIL_CLOSE : framing, out);
    out.endLine();
    boolean asksFirst = framing != 0 && fields.hasElement(EXPECT, "100-continue");
    byte[] inline = asksFirst ? null : Framing.inline(body, framing);
    outlet.write((inline != null ? out.put(inline) : out).take());
    if (inline != null) {
      completed();
    } else if (asksFirst) {
      continueWait = loop.setTimeout(this::proceed, CONTINUE_WAIT);
    } else {
      writeBody();
    }
  }

  private void writeBody() {
    sink = new BodySink(outlet, body, framing);
    follow(sink.start().thenAccept(_ -> completed()));
  }

  private void completed() {
    complete = true;
    sent.resolve(null);
  }

  private void follow(Promise<@Nullable Void> step) {
    step.recover(
        reason -> {
          sent.reject(reason);
          return null;
        });
  }
}
