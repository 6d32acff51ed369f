package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.EXPECT;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Status;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.spi.Listeners;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request on a server, from its head until the response to it is written. This is what the
 * versions of HTTP share; a subclass puts the response on the wire.
 */
abstract sealed class Exchange implements IncomingBody.Supply permits Http1Exchange, Http2Exchange {
  private enum Stage {
    HANDLING,
    STREAMING,
    ANSWERED,
    ABORTED
  }

  final HttpServer server;
  final Head head;
  final IncomingBody body;
  final Request request;
  boolean owesContinue;

  private Stage stage = Stage.HANDLING;
  private boolean toldOfAbort;
  private @Nullable Response response;
  private @Nullable BodySink sink;
  private @Nullable Runnable abortListeners;
  private @Nullable Runnable shutdownListeners;

  /** Frees the bodies that filters were given, which they may have dropped. */
  private @Nullable Runnable leftovers;

  Exchange(HttpServer server, Head head) {
    this.server = server;
    this.head = head;
    body = new IncomingBody(server.loop(), this);
    request = new Request(this, head, body, server.maxBodySize);
  }

  abstract StreamHandle socket();

  /** Has the connection look again: a response is ready, or has been streamed to its end. */
  abstract void advance();

  abstract void writeContinue();

  /** For a response that cannot be completed: the client must not take it for a whole one. */
  abstract void cutShort();

  abstract boolean hasLostClient();

  /**
   * Runs the handler.
   *
   * @throws HttpException if the request is not fit for it
   */
  void start(Handler handler) {
    Fields fields = head.fields();
    if (fields.has(EXPECT) && request.version() != HttpVersion.HTTP_1_0) {
      if (!fields.hasElement(EXPECT, "100-continue")) {
        throw new HttpException("ERR_HTTP_EXPECTATION", 417, "Only 100-continue can be expected");
      }
      owesContinue = !body.isComplete();
    }
    Inspection inspection = LoopDoor.forObservers(server.loop());
    if (inspection.isObserved()) {
      // Without the query, which may hold secrets.
      inspection.serve(request.method() + " " + request.path(), () -> run(handler));
    } else {
      run(handler);
    }
  }

  /** As {@link Filter.Next#handle}. */
  final Reply replyOf(Handler handler) {
    try {
      Reply reply = PromisedReply.required(handler.handle(request));
      return reply instanceof Response given ? forFilter(given) : reply.map(this::forFilter);
    } catch (Throwable thrown) {
      return Reply.when(Promise.reject(server.loop(), thrown));
    }
  }

  /** The response, if there is one and nothing of it has been written. */
  final @Nullable Response unsent() {
    return stage == Stage.HANDLING ? response : null;
  }

  final boolean hasResponded() {
    return stage != Stage.HANDLING;
  }

  final boolean isStreaming() {
    return stage == Stage.STREAMING;
  }

  final boolean isAnswered() {
    return stage == Stage.ANSWERED;
  }

  final void abort(RuntimeException reason) {
    body.fail(reason);
    if (stage == Stage.ANSWERED || stage == Stage.ABORTED) {
      return;
    }
    stage = Stage.ABORTED;
    if (sink != null) {
      sink.fail(reason);
    } else if (response != null) {
      response.body.content.discard();
    }
    freeLeftovers();
    tellOfAbort();
  }

  /** The client may have closed, or only ended its side, so a response is still sent. */
  final void clientEnded() {
    if (stage != Stage.ANSWERED) {
      tellOfAbort();
    }
  }

  final void onAbort(Runnable listener) {
    if (toldOfAbort) {
      server.loop().nextTick(listener);
    } else {
      abortListeners =
          Listeners.add(abortListeners, LoopDoor.forHandles(server.loop()).bind(listener));
    }
  }

  final void onShutdown(Runnable listener) {
    if (server.isShuttingDown()) {
      server.loop().nextTick(listener);
    } else {
      shutdownListeners =
          Listeners.add(shutdownListeners, LoopDoor.forHandles(server.loop()).bind(listener));
    }
  }

  /** For a server that has begun to shut down. An event stream would never end by itself. */
  final void hurry() {
    if (shutdownListeners != null) {
      server.loop().nextTick(shutdownListeners);
      shutdownListeners = null;
    }
    if (stage == Stage.STREAMING && sink != null && isEventStream()) {
      sink.finishEarly();
      tellOfAbort();
    }
  }

  /** A handler that fails because its request did is not at fault. */
  final Response failed(Throwable thrown) {
    if (body.failure() instanceof HttpException fault && ServerFaults.isBehind(fault, thrown)) {
      return Response.plain(fault.status).withHeader("Connection", "close");
    }
    boolean gaveUp = toldOfAbort && thrown instanceof CancellationException;
    if (!gaveUp && !LoopDoor.forHandles(server.loop()).isClosing()) {
      server.faults.inHandler(request, thrown);
    }
    if (!body.isComplete()) {
      // Left half read, it would hold the connection until the request's time is up.
      body.close();
    }
    return Response.plain(500);
  }

  final boolean sendsBody(Response ready) {
    return Status.hasBody(ready.status()) && !request.method().equals("HEAD");
  }

  /** The {@link Framing} that the head gives, even if it only describes a body. */
  final long framingOf(Response ready, boolean mayChunk) {
    Fields fields = ready.headers().fields;
    if (!sendsBody(ready)) {
      long declared = Framing.declaredIn(fields);
      if (ready.status() != 204 && declared >= 0 && ready.body.content.length() <= 0) {
        return declared;
      }
    }
    return Status.hasBody(ready.status())
        ? Framing.of(ready.body, fields, mayChunk)
        : Head.UNTIL_CLOSE;
  }

  /** The response may be made from the body, and no 100 can follow its head. */
  final void continueIfNeededFor(Response ready) {
    if (ready.status() < 300 && !(ready.body.content instanceof Content.Fixed)) {
      continueIfOwed();
    }
  }

  final void continueIfOwed() {
    if (owesContinue && stage == Stage.HANDLING) {
      owesContinue = false;
      writeContinue();
    }
  }

  final void stream(BodyChannel channel, Body streamed, long framing) {
    stage = Stage.STREAMING;
    sink = new BodySink(server.loop(), channel, streamed, framing);
    sink.start().then(_ -> streamEnded(null), this::streamEnded);
    if (server.isShuttingDown()) {
      hurry();
    }
  }

  final void answered() {
    stage = Stage.ANSWERED;
    freeLeftovers();
    // What has all arrived holds nothing up, and can still be read.
    if (!body.isWanted() && !body.isComplete()) {
      body.close();
    }
  }

  final boolean isConnect() {
    return request.method().equals("CONNECT");
  }

  private void run(Handler handler) {
    try {
      take(handler.handle(request));
    } catch (Throwable thrown) {
      response = failed(thrown);
    }
  }

  private void tellOfAbort() {
    toldOfAbort = true;
    if (abortListeners != null) {
      server.loop().nextTick(abortListeners);
      abortListeners = null;
    }
  }

  private void take(@Nullable Reply reply) {
    switch (PromisedReply.required(reply)) {
      case PromisedReply promised -> later(promised.promise(), this::take);
      case Response given when hasResponded() -> given.body.content.discard();
      case Response given when given.body.content instanceof Content.File file ->
          later(opened(given, file), this::take);
      case Response given -> response = fitting(given);
    }
  }

  private Reply forFilter(Response given) {
    Content content = given.body.content;
    if (content instanceof Content.File file) {
      return Reply.when(opened(given, file).then(this::forFilter));
    }
    if (stage == Stage.ABORTED || stage == Stage.ANSWERED) {
      content.discard();
    } else if (!(content instanceof Content.Fixed)) {
      leftovers = Listeners.add(leftovers, content::discard);
    }
    return given;
  }

  private void freeLeftovers() {
    if (leftovers != null) {
      leftovers.run();
      leftovers = null;
    }
  }

  private <T> void later(Promise<T> promise, Consumer<? super T> next) {
    promise
        .thenAccept(next)
        .recover(
            thrown -> {
              response = failed(thrown);
              return null;
            })
        .thenAccept(_ -> advance());
  }

  private Promise<Response> opened(Response given, Content.File file) {
    return file.open(server.loop())
        .then(content -> given.withBody(new Body(content, given.body.trailers)))
        .recoverWith(
            reason ->
                isAbsence(reason)
                    ? Promise.resolve(server.loop(), Response.plain(404))
                    : Promise.reject(server.loop(), reason));
  }

  /** Checks now what would otherwise fail half-way through a head. */
  private Response fitting(Response given) {
    if (given.takeOver != null && given.status() == 101 && !request.isUpgrade()) {
      return Response.plain(426)
          .withHeader("Connection", "Upgrade")
          .withHeader("Upgrade", given.headers().get("Upgrade").orElse(""));
    }
    if (given.takeOver != null && given.status() != 101 && !isConnect()) {
      throw new IllegalStateException("Only CONNECT can be answered with a tunnel");
    }
    try {
      Framing.declaredIn(given.headers().fields);
    } catch (IllegalArgumentException malformed) {
      given.body.content.discard();
      throw malformed;
    }
    return given;
  }

  private boolean streamEnded(@Nullable Throwable failure) {
    if (stage != Stage.STREAMING) {
      return false;
    }
    if (failure == null) {
      answered();
      advance();
      return true;
    }
    if (!hasLostClient() && !(failure instanceof CancellationException)) {
      server.faults.inHandler(request, failure);
    }
    cutShort();
    return false;
  }

  private boolean isEventStream() {
    String type = "text/event-stream";
    return response != null
        && response.body.content.length() < 0
        && response
            .headers()
            .get("Content-Type")
            .orElse("")
            .regionMatches(true, 0, type, 0, type.length());
  }

  private static boolean isAbsence(Throwable reason) {
    return reason instanceof SystemException error
        && (error.code() == ErrorCode.ENOENT
            || error.code() == ErrorCode.ENOTDIR
            || error.code() == ErrorCode.EISDIR
            || error.code() == ErrorCode.ENAMETOOLONG);
  }
}
