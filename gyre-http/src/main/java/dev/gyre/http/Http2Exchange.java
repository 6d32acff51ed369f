package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.HOST;

import dev.gyre.http.h2.Code;
import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.util.List;

/** An exchange on one stream of HTTP/2. */
final class Http2Exchange extends Exchange {
  private static final List<Field> CONTINUE = List.of(new Field(":status", "100"));

  /** A response that holds more counts against the server's memory before anything is written. */
  private static final int SMALL_BODY = 16 * 1024;

  private final Http2ServerStream owner;
  private final Stream stream;

  Http2Exchange(HttpServer server, Http2ServerStream owner, Head head) {
    super(server, head);
    this.owner = owner;
    stream = owner.channel.stream;
  }

  @Override
  void start(Handler handler) {
    if (head.fields().has(HOST) && !head.fields().hasOneValidHost()) {
      throw new HttpException("ERR_HTTP_INVALID_HOST", 400, "A request needs one valid Host");
    }
    super.start(handler);
  }

  @Override
  public void bodyWanted(IncomingBody wanted) {
    continueIfOwed();
    owner.channel.grantFor(body);
    owner.review();
  }

  @Override
  public void bodyClosed(IncomingBody closed) {
    owner.channel.grantFor(body);
    owner.connection.outputReady();
  }

  @Override
  StreamHandle socket() {
    return owner.connection.socket;
  }

  @Override
  void advance() {
    Response ready = unsent();
    if (ready == null) {
      return;
    }
    if (ready.takeOver != null) {
      stream.reset(Code.HTTP_1_1_REQUIRED);
    } else {
      respond(ready);
    }
  }

  @Override
  void writeContinue() {
    stream.sendHeaders(CONTINUE, false);
  }

  @Override
  void cutShort() {
    stream.reset(Code.INTERNAL_ERROR);
  }

  @Override
  boolean hasLostClient() {
    return stream.isClosed();
  }

  private void respond(Response ready) {
    long framing = framingOf(ready, true);
    continueIfNeededFor(ready);
    owesContinue = false;
    byte[] inline = Framing.inline(ready.body, framing);
    boolean headOnly = !sendsBody(ready) || (inline != null && inline.length == 0);
    server.heads.updateDate();
    stream.sendHeaders(
        server.heads.fieldsOf(ready.status(), ready.headers().fields, framing), headOnly);
    if (headOnly) {
      ready.body.content.discard();
      answered();
    } else if (inline != null) {
      owner.channel.lend(ByteBuffer.wrap(inline));
      owner.channel.end(Fields.NONE);
      answered();
    } else {
      stream(owner.channel, ready.body, framing);
    }
    if (stream.queuedBytes() > SMALL_BODY) {
      owner.review();
    }
  }
}
