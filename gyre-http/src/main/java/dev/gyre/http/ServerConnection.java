package dev.gyre.http;

import dev.gyre.http.HeadWriter.Then;
import dev.gyre.http.h2.Session;
import dev.gyre.http.tls.TlsSocket;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.HttpParser;
import dev.gyre.http.wire.ParseException;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A server's connection of HTTP/1.1. It handles one request at a time, which keeps pipelined
 * responses in order, and reads little further while anything waits: a handler, a body's reader, or
 * the client.
 */
final class ServerConnection implements Served, Outlet.Owner, Stalls.Waiter {
  /** What the connection waits for, and so which time limit runs. */
  private enum Awaiting {
    FIRST_REQUEST,
    NEXT_REQUEST,
    REST_OF_REQUEST,
    OWN_SIDE,
    /** As OWN_SIDE, for a client that has ended its side and may be gone. */
    LAST_RESPONSE,
    CLIENTS_END,
    NOTHING
  }

  /** Pipelined responses share a write until they come to this many bytes. */
  private static final int BATCH_SIZE = 32 * 1024;

  /** So that a request sent just within the advertised timeout is not lost. Node waits as long. */
  static final Duration KEEP_ALIVE_MARGIN = Duration.ofSeconds(1);

  // On shutdown, how long a request that is already on its way has to arrive.
  private static final Duration LAST_CALL_IF_NEW = Duration.ofSeconds(1);
  private static final Duration LAST_CALL_IF_IDLE = Duration.ofMillis(50);

  final StreamHandle socket;
  final Outlet outlet;
  private final HttpServer server;
  private final HttpParser parser;
  private final Deadline deadline;
  private @Nullable Http1Exchange exchange;
  private Awaiting awaiting = Awaiting.FIRST_REQUEST;
  private long since;
  private long offeredBefore;
  private boolean advancing;
  private boolean congested;
  private boolean paused;
  private boolean clientEnded;
  private boolean mayBeHttp2;

  ServerConnection(HttpServer server, StreamHandle socket) {
    this.server = server;
    this.socket = socket;
    mayBeHttp2 = server.http2 && !(socket instanceof TlsSocket);
    parser = HttpParser.forRequests(server.maxHeaderSize);
    outlet = new Outlet(socket, server.sendTimeout, this);
    deadline = new Deadline(socket.loop(), this::timedOut);
  }

  void start() {
    socket.setAllowHalfOpen(true).onError(server.faults::ofClient).onEnd(this::ended);
    socket.onData(this::received).onClose(this::closed);
    since = deadline.now();
    updateDeadline();
  }

  /** Does all that can be done now. The server's one output buffer is left empty. */
  void advance() {
    if (!isServing() || advancing) {
      return;
    }
    advancing = true;
    server.heads.updateDate();
    try {
      while (step()) {
        if (server.output.size() >= BATCH_SIZE) {
          flush();
        }
      }
    } catch (ParseException malformed) {
      refuseUnlessHttp2(malformed);
    } catch (HttpException unfit) {
      refuse(unfit);
    } finally {
      advancing = false;
      flush();
    }
    if (clientEnded && exchange != null) {
      exchange.clientEnded();
    }
    updateDeadline();
    updateReading();
  }

  void flush() {
    if (server.output.size() > 0) {
      outlet.write(server.output.take());
    }
  }

  /** After the responses that are still in the output buffer, if any are this connection's. */
  void writeInTurn(byte[] bytes) {
    if (advancing) {
      server.output.put(bytes);
    } else {
      outlet.write(ByteBuffer.wrap(bytes));
    }
  }

  void updateReading() {
    if (!isServing()) {
      return;
    }
    Http1Exchange current = exchange;
    boolean held;
    if (current == null) {
      held = congested;
    } else if (current.body.isComplete()) {
      // Reading on is what notices a client that has gone.
      held = parser.inputBytes() >= server.maxHeaderSize;
    } else {
      held = current.body.isFull();
    }
    setPaused(held);
  }

  boolean isLastRequest() {
    return server.isShuttingDown() && !parser.hasInput();
  }

  @Override
  public void hurry() {
    if (awaiting == Awaiting.NEXT_REQUEST) {
      since = deadline.now();
    }
    if (exchange != null) {
      exchange.hurry();
    }
    updateDeadline();
  }

  @Override
  public void close() {
    socket.close();
  }

  /** For a response that cannot be completed: the client must not take it for a whole one. */
  void cutShort() {
    if (exchange != null && exchange.then() == Then.CLOSE) {
      outlet.reset();
    } else {
      socket.close();
    }
  }

  /** Returns whether it finished a request, and there may be another. */
  private boolean step() {
    Http1Exchange current = exchange;
    if (current != null) {
      current.body.fillFrom(parser);
    } else if (isCongested() || (current = nextExchange()) == null) {
      return false;
    }
    current.respondIfReady(server.output);
    if (!current.isOver()) {
      return false;
    }
    exchange = null;
    awaiting = Awaiting.OWN_SIDE;
    switch (current.then()) {
      case CLOSE -> finish();
      case HAND_OVER -> handOver(current);
      case KEEP_ALIVE -> {}
    }
    return isServing();
  }

  private @Nullable Http1Exchange nextExchange() {
    if (parser.next() != HttpParser.Event.HEAD) {
      if (clientEnded) {
        finish();
      }
      return null;
    }
    Http1Exchange next = new Http1Exchange(server, this, parser.takeHead());
    exchange = next;
    mayBeHttp2 = false;
    // First, so that a handler never sees a request that is already known to be malformed.
    next.body.fillFrom(parser);
    next.start(server.handler);
    return next;
  }

  private boolean isCongested() {
    if (!congested && outlet.isBackedUp()) {
      congested = true;
      outlet.whenWritten(
          error -> {
            // After an error the connection is closing, and no more of its requests are handled.
            congested = error != null;
            advance();
          });
    }
    return congested;
  }

  private void received(ByteBuffer data) {
    if (isServing()) {
      parser.feed(data);
      advance();
    }
  }

  private void ended() {
    clientEnded = true;
    parser.endInput();
    advance();
  }

  private void closed() {
    if (exchange != null) {
      exchange.abort(HttpException.cutShort("The connection closed during the request"));
    }
    leave();
  }

  @Override
  public void backedUp(byte[] body) {
    long copied = body.length > 0 ? 0 : socket.bufferedBytes();
    long encrypted = socket instanceof TlsSocket ? Outlet.PIECE : 0;
    server.stalls.add(this, copied + encrypted + parser.heldBytes(), body);
  }

  @Override
  public void caughtUp() {
    server.stalls.remove(this);
  }

  @Override
  public void makeRoom() {
    if (outlet.isBackedUp()) {
      server.faults.ofClient(server.stalls.overflow());
      outlet.reset();
    }
  }

  @Override
  public void stalled() {
    server.faults.ofClient(HttpException.notTaken(server.sendTimeout));
    outlet.reset();
  }

  private void timedOut() {
    boolean unused = awaiting == Awaiting.FIRST_REQUEST && server.isShuttingDown();
    if (awaiting == Awaiting.NEXT_REQUEST || awaiting == Awaiting.CLIENTS_END || unused) {
      socket.close();
    } else if (awaiting == Awaiting.LAST_RESPONSE) {
      closeIfSilent();
    } else if (isServing()) {
      refuse(HttpException.notArrived(limit()));
    }
  }

  private void closeIfSilent() {
    if (outlet.offered() == offeredBefore && !outlet.isBackedUp()) {
      cutShort();
    } else {
      offeredBefore = outlet.offered();
      since = deadline.now();
      updateDeadline();
    }
  }

  /** HTTP/2's preface is made to be malformed, so looking for it costs HTTP/1.1 nothing. */
  private void refuseUnlessHttp2(ParseException malformed) {
    ByteBuffer start = mayBeHttp2 && !clientEnded ? parser.takeInput() : null;
    if (start != null && Session.isPreface(start)) {
      outlet.handOver(start);
      server.speakHttp2(socket);
      leave();
    } else {
      refuse(HttpException.malformed(malformed));
    }
  }

  private void refuse(HttpException fault) {
    server.faults.ofClient(fault);
    Http1Exchange current = exchange;
    if (current != null && current.isStreaming()) {
      current.abort(fault);
      cutShort();
      return;
    }
    if (current == null || !current.hasResponded()) {
      server.heads.updateDate();
      server.heads.write(fault.status, Fields.NONE, 0, Then.CLOSE, server.output);
    }
    if (current != null) {
      current.abort(fault);
    }
    finish();
  }

  /** Ends this side after what is written, and discards input until the client ends its own. */
  private void finish() {
    flush();
    exchange = null;
    parser.takeInput();
    awaiting = Awaiting.CLIENTS_END;
    deadline.suspend();
    outlet.endAndLinger(deadline);
  }

  private void handOver(Http1Exchange upgraded) {
    flush();
    server.adoptUpgraded(upgraded);
    leave();
    outlet.handOver(parser.takeInput());
    socket.loop().nextTick(upgraded::handOver);
  }

  private void leave() {
    awaiting = Awaiting.NOTHING;
    deadline.clear();
    outlet.stopWatching();
    server.stalls.remove(this);
    server.forget(this);
  }

  private void updateDeadline() {
    if (!isServing()) {
      return;
    }
    Awaiting next = nextAwaited();
    // The first request's time counts from the connection's start.
    if (next != awaiting && next != Awaiting.OWN_SIDE && awaiting != Awaiting.FIRST_REQUEST) {
      since = deadline.now();
      offeredBefore = outlet.offered();
    }
    awaiting = next;
    if (next == Awaiting.OWN_SIDE) {
      deadline.suspend();
    } else {
      deadline.set(since, limit());
    }
  }

  private Awaiting nextAwaited() {
    if (exchange != null) {
      if (!exchange.body.isComplete()) {
        return Awaiting.REST_OF_REQUEST;
      }
      return clientEnded ? Awaiting.LAST_RESPONSE : Awaiting.OWN_SIDE;
    }
    if (isCongested()) {
      return Awaiting.OWN_SIDE;
    }
    if (parser.hasInput()) {
      return Awaiting.REST_OF_REQUEST;
    }
    return awaiting == Awaiting.FIRST_REQUEST ? awaiting : Awaiting.NEXT_REQUEST;
  }

  private Duration limit() {
    if (awaiting == Awaiting.LAST_RESPONSE) {
      return server.halfCloseTimeout;
    }
    if (awaiting == Awaiting.NEXT_REQUEST) {
      return server.isShuttingDown()
          ? LAST_CALL_IF_IDLE
          : server.keepAliveTimeout.plus(KEEP_ALIVE_MARGIN);
    }
    if (awaiting == Awaiting.FIRST_REQUEST && server.isShuttingDown()) {
      return LAST_CALL_IF_NEW;
    }
    boolean headFirst =
        exchange == null && server.headersTimeout.compareTo(server.requestTimeout) < 0;
    return headFirst ? server.headersTimeout : server.requestTimeout;
  }

  private void setPaused(boolean pause) {
    if (pause != paused) {
      paused = pause;
      if (pause) {
        socket.pause();
      } else {
        socket.resume();
      }
    }
  }

  private boolean isServing() {
    return awaiting != Awaiting.CLIENTS_END && awaiting != Awaiting.NOTHING && !socket.isClosed();
  }
}
