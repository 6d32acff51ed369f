package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONNECTION;
import static dev.gyre.http.wire.KnownField.HOST;

import dev.gyre.http.HeadWriter.Then;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.io.StreamHandle;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An exchange that has a connection of HTTP/1.1 to itself, until its response is written. */
final class Http1Exchange extends Exchange {
  private static final byte[] CONTINUE = Output.encode("HTTP/1.1 100 Continue\r\n\r\n");

  private final ServerConnection connection;
  private Then then = Then.KEEP_ALIVE;
  private @Nullable Consumer<? super StreamHandle> takeOver;

  Http1Exchange(HttpServer server, ServerConnection connection, Head head) {
    super(server, head);
    this.connection = connection;
  }

  /** First checks what RFC 9112 asks of a server beyond syntax. */
  @Override
  void start(Handler handler) {
    Fields fields = head.fields();
    if ((head.line().isHttp11() || fields.has(HOST)) && !fields.hasOneValidHost()) {
      throw new HttpException("ERR_HTTP_INVALID_HOST", 400, "A request needs one valid Host");
    }
    if (head.bodyLength() == Head.CHUNKED && fields.elements("transfer-encoding").size() > 1) {
      throw new HttpException(
          "HPE_INVALID_TRANSFER_ENCODING", 501, "Only the chunked transfer coding is supported");
    }
    super.start(handler);
  }

  /** Writes the response if there is one by now: all of it, or its head before it is streamed. */
  void respondIfReady(Output out) {
    Response ready = unsent();
    if (ready == null) {
      return;
    }
    if (ready.takeOver == null) {
      respond(ready, out);
    } else {
      continueIfOwed();
      then = Then.HAND_OVER;
      takeOver = ready.takeOver;
      server.heads.write(ready.status(), ready.headers().fields, Head.UNTIL_CLOSE, then, out);
      answered();
    }
  }

  /** Whether the connection can go on to {@link #then}. */
  boolean isOver() {
    return isAnswered() && (body.isComplete() || (then == Then.CLOSE && body.isClosed()));
  }

  Then then() {
    return then;
  }

  void handOver() {
    try {
      if (takeOver != null) {
        takeOver.accept(connection.socket);
      }
    } catch (Throwable thrown) {
      connection.socket.close();
      server.faults.inHandler(request, thrown);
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

  @Override
  StreamHandle socket() {
    return connection.socket;
  }

  @Override
  void advance() {
    connection.advance();
  }

  @Override
  void writeContinue() {
    connection.writeInTurn(CONTINUE);
  }

  @Override
  void cutShort() {
    connection.cutShort();
  }

  @Override
  boolean hasLostClient() {
    return connection.outlet.hasFailed();
  }

  private void respond(Response ready, Output out) {
    Fields fields = ready.headers().fields;
    boolean sendsBody = sendsBody(ready);
    long framing = framingOf(ready, head.line().isHttp11());
    continueIfNeededFor(ready);
    boolean closes = (sendsBody && framing == Head.UNTIL_CLOSE) || endsConnection(fields);
    then = closes ? Then.CLOSE : Then.KEEP_ALIVE;
    server.heads.write(ready.status(), fields, framing, then, out);
    owesContinue = false;
    byte[] inline = Framing.inline(ready.body, framing);
    if (!sendsBody) {
      ready.body.content.discard();
      answered();
    } else if (inline != null) {
      out.put(inline);
      answered();
    } else {
      if (ready.body.content instanceof Content.FilePart part) {
        connection.outlet.expectFile(part.length());
      }
      connection.flush();
      stream(new Http1Channel(connection.outlet, framing), ready.body, framing);
    }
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
}
