package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.EXPECT;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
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
  /** Sends a request's head in one version of HTTP. */
  interface Opening {
    /**
     * Returns where the body goes.
     *
     * @param framing what the head announces, which for {@link Head#UNTIL_CLOSE} is nothing
     * @param whole the body, if it goes with the head and ends the request
     */
    BodyChannel sendHead(ClientRequest request, long framing, byte @Nullable [] whole);
  }

  /** A server may not know of 100-continue. curl waits as long. */
  private static final Duration CONTINUE_WAIT = Duration.ofSeconds(1);

  /** RFC 9110 asks for a length of 0 only where a body would mean something. */
  private static final Set<String> USUALLY_BODILESS =
      Set.of("GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT");

  private final EventLoop loop;
  private final Opening opening;
  private final ClientRequest request;
  private final Deferred<@Nullable Void> sent;
  private Body body;
  private @Nullable Timeout continueWait;
  private @Nullable BodySink sink;
  private boolean complete;

  Upload(EventLoop loop, Opening opening, ClientRequest request) {
    this.loop = loop;
    this.opening = opening;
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
    if (continueWait != null && sink != null) {
      continueWait.clear();
      continueWait = null;
      writeBody(sink);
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
      // It never started, so nothing would hear of its failure.
      sink = null;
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
    long framing = Framing.of(body, fields, true);
    boolean unannounced = framing == 0 && USUALLY_BODILESS.contains(request.method());
    boolean asksFirst = framing != 0 && fields.hasElement(EXPECT, "100-continue");
    byte[] inline = asksFirst ? null : Framing.inline(body, framing);
    BodyChannel channel =
        opening.sendHead(request, unannounced ? Head.UNTIL_CLOSE : framing, inline);
    if (inline != null) {
      completed();
      return;
    }
    BodySink ready = new BodySink(loop, channel, body, framing);
    sink = ready;
    if (asksFirst) {
      continueWait = loop.setTimeout(this::proceed, CONTINUE_WAIT);
    } else {
      writeBody(ready);
    }
  }

  private void writeBody(BodySink ready) {
    follow(ready.start().thenAccept(_ -> completed()));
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
