package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONNECTION;
import static dev.gyre.http.wire.KnownField.EXPECT;
import static dev.gyre.http.wire.KnownField.HOST;

import dev.gyre.http.HeadWriter.Then;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.http.wire.Status;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.spi.Listeners;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request on a server's connection, from its head until the response to it is written. */
final class Exchange implements IncomingBody.Supply {
  private enum Stage {
    HANDLING,
    STREAMING,
    ANSWERED,
    ABORTED
  }

  private static final byte[] CONTINUE = Output.encode("HTTP/1.1 100 Continue\r\n\r\n");

  final ServerConnection connection;
  final IncomingBody body;
  private final HttpServer server;
  private final Head head;
  private final Request request;
  private Stage stage = Stage.HANDLING;
  private Then then = Then.KEEP_ALIVE;
  private boolean owesContinue;
  private boolean toldOfAbort;

  /** Waits for the connection's next turn to write, and is kept after that if it is an upgrade. */
  private @Nullable Response response;

  private @Nullable BodySink sink;
  private @Nullable Runnable abortListeners;

  Exchange(HttpServer server, ServerConnection connection, Head head) {
    this.server = server;
    this.connection = connection;
    this.head = head;
    body = new IncomingBody(server.loop(), this);
    request = new Request(this, head, body, server.maxBodySize);
  }

  /**
   * Runs the handler.
   *
   * @throws HttpException if the request is not fit for it
   */
  void start(Handler handler) {
    checkHead();
    Inspection inspection = LoopDoor.forObservers(server.loop());
    if (inspection.isObserved()) {
      // Without the query, which may hold secrets.
      inspection.serve(request.method() + " " + request.path(), () -> run(handler));
    } else {
      run(handler);
    }
  }

  /** Writes the response if there is one by now: all of it, or its head before it is streamed. */
  void respondIfReady(Output out) {
    Response ready = response;
    if (stage != Stage.HANDLING || ready == null) {
      return;
    }
    if (ready.takeOver == null) {
      respond(ready, out);
    } else {
      continueIfOwed();
      then = Then.HAND_OVER;
      server.heads.write(ready.status(), ready.headers().fields, Head.UNTIL_CLOSE, then, out);
      answered();
    }
  }

  /** Whether the connection can go on to {@link #then}. */
  boolean isOver() {
    return stage == Stage.ANSWERED
        && (body.isComplete() || (then == Then.CLOSE && body.isClosed()));
  }

  Then then() {
    return then;
  }

  boolean hasResponded() {
    return stage != Stage.HANDLING;
  }

  boolean isStreaming() {
    return stage == Stage.STREAMING;
  }

  void handOver() {
    try {
      if (response != null && response.takeOver != null) {
        response.takeOver.accept(connection.socket);
      }
    } catch (Throwable thrown) {
      connection.socket.close();
      server.faults.inHandler(request, thrown);
    }
  }

  void abort(RuntimeException reason) {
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
    tellOfAbort();
  }

  /** The client may have closed, or only ended its side, so a response is still sent. */
  void clientEnded() {
    if (stage != Stage.ANSWERED) {
      tellOfAbort();
    }
  }

  void onAbort(Runnable listener) {
    if (toldOfAbort) {
      server.loop().nextTick(listener);
    } else {
      abortListeners =
          Listeners.add(abortListeners, LoopDoor.forHandles(server.loop()).bind(listener));
    }
  }

  @Override
  public void bodyWanted(IncomingBody wanted) {
    continueIfOwed();
    connection.updateReading();
  }

  @Override
  public void bodyClosed(IncomingBody closed) {
    connection.updateReading();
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

  /** What RFC 9112 asks of a server beyond syntax. */
  private void checkHead() {
    Fields fields = head.fields();
    if ((head.line().isHttp11() || fields.has(HOST)) && !fields.hasOneValidHost()) {
      throw new HttpException("ERR_HTTP_INVALID_HOST", 400, "A request needs one valid Host");
    }
    if (head.bodyLength() == Head.CHUNKED && fields.elements("transfer-encoding").size() > 1) {
      throw new HttpException(
          "HPE_INVALID_TRANSFER_ENCODING", 501, "Only the chunked transfer coding is supported");
    }
    if (fields.has(EXPECT) && head.line().isHttp11()) {
      if (!fields.hasElement(EXPECT, "100-continue")) {
        throw new HttpException("ERR_HTTP_EXPECTATION", 417, "Only 100-continue can be expected");
      }
      owesContinue = !body.isComplete();
    }
  }

  private void take(@Nullable Reply reply) {
    switch (reply) {
      case null -> throw new NullPointerException("The handler gave null, not a response");
      case PromisedReply promised -> later(promised.promise(), this::take);
      case Response given when stage == Stage.ABORTED -> given.body.content.discard();
      case Response given when given.body.content instanceof Content.File file -> open(given, file);
      case Response given -> response = fitting(given);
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
        .thenAccept(_ -> connection.advance());
  }

  private void open(Response given, Content.File file) {
    Promise<Response> opened =
        file.open(server.loop())
            .then(content -> given.withBody(new Body(content, given.body.trailers)))
            .recoverWith(
                reason ->
                    isAbsence(reason)
                        ? Promise.resolve(server.loop(), plain(404))
                        : Promise.reject(server.loop(), reason));
    later(opened, this::take);
  }

  /** Checks now what would otherwise fail half-way through a head. */
  private Response fitting(Response given) {
    if (given.takeOver != null && given.status() == 101 && !request.isUpgrade()) {
      return plain(426)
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

  /** A handler that fails because its request did is not at fault. */
  private Response failed(Throwable thrown) {
    if (body.failure() instanceof HttpException fault && ServerFaults.isBehind(fault, thrown)) {
      return plain(fault.status).withHeader("Connection", "close");
    }
    boolean gaveUp = toldOfAbort && thrown instanceof CancellationException;
    if (!gaveUp && !LoopDoor.forHandles(server.loop()).isClosing()) {
      server.faults.inHandler(request, thrown);
    }
    if (!body.isComplete()) {
      // Left half read, it would hold the connection until the request's time is up.
      body.close();
    }
    return plain(500);
  }

  private void respond(Response ready, Output out) {
    int status = ready.status();
    Fields fields = ready.headers().fields;
    boolean sendsBody = Status.hasBody(status) && !request.method().equals("HEAD");
    long framing =
        sendsBody ? Framing.of(ready.body, fields, head.line().isHttp11()) : framingIfSent(ready);
    if (status < 300 && !(ready.body.content instanceof Content.Fixed)) {
      // The response may be made from the body, and no 100 can follow its head.
      continueIfOwed();
    }
    boolean closes = (sendsBody && framing == Head.UNTIL_CLOSE) || endsConnection(fields);
    then = closes ? Then.CLOSE : Then.KEEP_ALIVE;
    server.heads.write(status, fields, framing, then, out);
    owesContinue = false;
    byte[] inline = Framing.inline(ready.body, framing);
    if (!sendsBody) {
      ready.body.content.discard();
      answered();
    } else if (inline != null) {
      out.put(inline);
      answered();
    } else {
      stream(ready.body, framing);
    }
  }

  /** For a head that only describes a body. */
  private long framingIfSent(Response ready) {
    Fields fields = ready.headers().fields;
    long declared = Framing.declaredIn(fields);
    if (ready.status() != 204 && declared >= 0 && ready.body.content.length() <= 0) {
      return declared;
    }
    return Status.hasBody(ready.status())
        ? Framing.of(ready.body, fields, head.line().isHttp11())
        : Head.UNTIL_CLOSE;
  }

  private boolean endsConnection(Fields fields) {
    // A client that was never told to continue may or may not send its body.
    return (owesContinue && !body.isComplete())
        || body.failure() != null
        || !head.keepsAlive()
        || isConnect()
        || fields.hasElement(CONNECTION, "close")
        || connection.isLastRequest();
  }

  private void stream(Body streamed, long framing) {
    stage = Stage.STREAMING;
    connection.flush();
    sink = new BodySink(connection.outlet, streamed, framing);
    sink.start().then(_ -> streamEnded(null), this::streamEnded);
  }

  private boolean streamEnded(@Nullable Throwable failure) {
    if (stage != Stage.STREAMING) {
      return false;
    }
    if (failure == null) {
      answered();
      connection.advance();
      return true;
    }
    if (!connection.outlet.hasFailed() && !(failure instanceof CancellationException)) {
      server.faults.inHandler(request, failure);
    }
    connection.cutShort();
    return false;
  }

  private void answered() {
    stage = Stage.ANSWERED;
    // What has all arrived holds nothing up, and can still be read.
    if (!body.isWanted() && !body.isComplete()) {
      body.close();
    }
  }

  private void continueIfOwed() {
    if (owesContinue && stage == Stage.HANDLING) {
      owesContinue = false;
      connection.writeInTurn(CONTINUE);
    }
  }

  private boolean isConnect() {
    return request.method().equals("CONNECT");
  }

  private static Response plain(int status) {
    return Response.text(Status.phrase(status)).withStatus(status);
  }

  private static boolean isAbsence(Throwable reason) {
    return reason instanceof SystemException error
        && (error.code() == ErrorCode.ENOENT
            || error.code() == ErrorCode.ENOTDIR
            || error.code() == ErrorCode.EISDIR
            || error.code() == ErrorCode.ENAMETOOLONG);
  }
}
