package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONNECTION;
import static dev.gyre.http.wire.KnownField.HOST;
import static dev.gyre.http.wire.KnownField.UPGRADE;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.HttpParser;
import dev.gyre.http.wire.Output;
import dev.gyre.http.wire.ParseError;
import dev.gyre.http.wire.ParseException;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client's connection of HTTP/1.1. It carries one call at a time. */
final class ClientConnection implements IncomingBody.Supply {
  private static final Pattern ADVERTISED_TIMEOUT =
      Pattern.compile("(?i)timeout\\s*=\\s*(\\d{1,9})");

  /** So that a request does not cross the server's close on the way. As Node's. */
  private static final Duration RETIRE_EARLY = Duration.ofSeconds(1);

  /** A call on this connection, with its response once the head of that has come. */
  private static final class Flight {
    final Call call;
    final Upload upload;
    @Nullable ClientResponse response;
    boolean heardBack;

    Flight(Call call, Upload upload) {
      this.call = call;
      this.upload = upload;
    }
  }

  private final HttpClient client;
  private final Pool pool;
  private final StreamHandle socket;
  private final Outlet outlet;
  private final HttpParser parser;
  private final Deadline deadline;
  private @Nullable Flight flight;
  private long idleUntil;
  private boolean reused;
  private boolean serverEnded;
  private boolean gone;

  ClientConnection(HttpClient client, Pool pool, StreamHandle socket) {
    this.client = client;
    this.pool = pool;
    this.socket = socket;
    parser = HttpParser.forResponses(client.maxHeaderSize);
    outlet = new Outlet(socket, client.stallTimeout, () -> fail(stalled()));
    deadline = new Deadline(client.loop, this::timedOut);
  }

  void listen() {
    socket.setAllowHalfOpen(true).onError(this::lost).onEnd(this::ended).onData(this::received);
    socket.onClose(() -> fail(new CancellationException("The connection was closed")));
  }

  /** By the clock, as a blocked loop may not have run the timer that retires it. */
  boolean isFresh() {
    return deadline.now() - idleUntil < 0 && !socket.isClosed();
  }

  void start(Call call) {
    Flight started = new Flight(call, new Upload(client.loop, this::sendHead, call.request));
    flight = started;
    call.withdrawBy(() -> fail(null));
    deadline.suspend();
    socket.ref();
    started.upload.start().then(_ -> uploaded(started, null), reason -> uploaded(started, reason));
  }

  /** Closes the connection, and tells its call why, unless that has been cancelled. */
  void fail(@Nullable Throwable reason) {
    if (gone) {
      return;
    }
    Flight failed = flight;
    retire();
    if (failed != null && reason != null) {
      failed.call.fail(reason);
    }
    pool.remove(this);
  }

  void retire() {
    leave();
    socket.close();
  }

  @Override
  public void bodyWanted(IncomingBody body) {
    if (isReceiving(body)) {
      updateFlow(body);
    }
  }

  @Override
  public void bodyClosed(IncomingBody body) {
    if (isReceiving(body)) {
      fail(null);
    }
  }

  private BodyChannel sendHead(ClientRequest request, long framing, byte @Nullable [] whole) {
    Fields fields = request.headers().fields;
    Output out = new Output(256).put(request.method() + " " + request.target + " HTTP/1.1\r\n");
    if (!fields.has(HOST)) {
      out.field("Host", request.origin.authority());
    }
    Framing.writeFields(fields, framing, out);
    out.endLine();
    outlet.write((whole != null ? out.put(whole) : out).take());
    return new Http1Channel(outlet, framing);
  }

  private boolean uploaded(Flight uploading, @Nullable Throwable failure) {
    if (flight != uploading) {
      return false;
    }
    // A write's failure comes through the socket's own error.
    if (failure != null && !outlet.hasFailed()) {
      fail(failure);
    } else if (uploading.response == null) {
      deadline.set(deadline.now(), client.responseTimeout);
    } else if (uploading.response.body.isComplete()) {
      advance(uploading);
    }
    return true;
  }

  private void received(ByteBuffer data) {
    if (flight == null) {
      // Nothing was asked for. It is most likely a 408 before the server closes.
      fail(null);
    } else {
      flight.heardBack = true;
      parser.feed(data);
      advance(flight);
    }
  }

  private void ended() {
    serverEnded = true;
    parser.endInput();
    if (flight != null && flight.response != null) {
      advance(flight);
    } else {
      lost(HttpException.cutShort("The server closed the connection without a response"));
    }
  }

  /** A server may close an idle connection at any time, so a request can be lost with no fault. */
  private void lost(RuntimeException reason) {
    Flight failed = flight;
    if (failed != null && reused && !failed.heardBack && failed.call.request.canBeRepeated()) {
      retire();
      pool.retry(failed.call);
      pool.remove(this);
    } else {
      fail(reason);
    }
  }

  private void advance(Flight current) {
    try {
      while (current.response == null && !gone && parser.next() == HttpParser.Event.HEAD) {
        takeHead(current, parser.takeHead());
      }
      if (current.response != null && !gone) {
        receiveBody(current, current.response);
      }
    } catch (ParseException malformed) {
      fail(
          malformed.error() == ParseError.TRUNCATED
              ? HttpException.cutShort("The server closed the connection during the response")
              : HttpException.malformed(malformed));
    }
  }

  private void takeHead(Flight current, Head head) {
    int status = head.line().status();
    String method = current.call.request.method();
    boolean handsOver = status == 101 || (method.equals("CONNECT") && status / 100 == 2);
    if (handsOver || method.equals("HEAD")) {
      parser.skipBody();
    }
    if (handsOver) {
      handOver(current, head);
    } else if (status < 200) {
      parser.next();
      if (status == 100) {
        current.upload.proceed();
      }
    } else {
      current.upload.withholdBody();
      IncomingBody body = new IncomingBody(client.loop, this);
      current.response =
          new ClientResponse(current.call.request.uri(), head, body, client.maxBodySize, null);
      current.call.answer(current.response);
    }
  }

  private void receiveBody(Flight current, ClientResponse response) {
    response.body.fillFrom(parser);
    if (!response.body.isComplete()) {
      updateFlow(response.body);
      return;
    }
    if (response.status() < 300 && !serverEnded && !parser.hasInput() && sendsOn(current)) {
      deadline.suspend();
      return;
    }
    Duration idleTime = idleTime(response.head);
    if (!current.upload.isComplete()
        || outlet.isBackedUp()
        || parser.hasInput()
        || serverEnded
        || !response.head.keepsAlive()
        || current.call.request.headers().fields.hasElement(CONNECTION, "close")
        || !idleTime.isPositive()) {
      fail(null);
      return;
    }
    flight = null;
    reused = true;
    long now = deadline.now();
    idleUntil = now + idleTime.toNanos();
    deadline.set(now, idleTime);
    socket.unref();
    pool.fellIdle(this);
  }

  /**
   * A server may accept a request before it has all the body, and still count on the rest. If some
   * is left, the flight advances again once that is written.
   */
  private boolean sendsOn(Flight current) {
    if (current.upload.isUnderWay()) {
      return true;
    }
    boolean backedUp = outlet.isBackedUp();
    if (backedUp) {
      outlet.whenWritten(
          error -> {
            if (error == null && flight == current) {
              advance(current);
            }
          });
    }
    return backedUp;
  }

  private void handOver(Flight current, Head head) {
    if (head.line().status() == 101 && !current.call.request.headers().fields.has(UPGRADE)) {
      fail(new HttpException("HPE_INVALID_STATUS", 502, "The server upgraded without being asked"));
      return;
    }
    IncomingBody none = new IncomingBody(client.loop, this);
    none.fillFrom(parser);
    leave();
    outlet.handOver(parser.takeInput());
    current.call.answer(
        new ClientResponse(current.call.request.uri(), head, none, client.maxBodySize, socket));
    pool.remove(this);
  }

  private void updateFlow(IncomingBody body) {
    deadline.set(deadline.now(), client.stallTimeout);
    if (body.isFull()) {
      socket.pause();
    } else {
      socket.resume();
    }
  }

  private Duration idleTime(Head head) {
    Duration time = client.keepAliveTimeout;
    for (String parameter : head.fields().elements("keep-alive")) {
      Matcher timeout = ADVERTISED_TIMEOUT.matcher(parameter);
      if (timeout.matches()) {
        Duration advertised =
            Duration.ofSeconds(Long.parseLong(timeout.group(1))).minus(RETIRE_EARLY);
        time = advertised.compareTo(time) < 0 ? advertised : time;
      }
    }
    return time;
  }

  private void timedOut() {
    fail(
        flight != null && flight.response == null
            ? HttpException.noResponse(client.responseTimeout)
            : stalled());
  }

  private HttpException stalled() {
    return HttpException.stalled(client.stallTimeout);
  }

  private boolean isReceiving(IncomingBody body) {
    return flight != null
        && flight.response != null
        && flight.response.body == body
        && !body.isComplete();
  }

  private void leave() {
    gone = true;
    deadline.clear();
    outlet.stopWatching();
    Flight left = flight;
    flight = null;
    if (left != null) {
      left.upload.stop();
    }
  }
}
