package dev.gyre.http;

import dev.gyre.http.h2.Code;
import dev.gyre.http.h2.Session;
import dev.gyre.http.h2.Stream;
import dev.gyre.loop.io.StreamHandle;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A client's connection of HTTP/2, which carries as many calls at once as its server allows. */
final class Http2ClientConnection extends Http2Link {
  final HttpClient client;
  final Pool pool;
  private final Set<Http2Flight> flights = new LinkedHashSet<>();
  private long idleUntil;
  private boolean reused;

  Http2ClientConnection(HttpClient client, Pool pool, StreamHandle socket) {
    super(
        socket,
        client.frames,
        client.stallTimeout,
        (now, self) -> Session.ofClient(client.maxHeaderSize, now, self));
    this.client = client;
    this.pool = pool;
  }

  /** By the clock too, as a blocked loop may not have run the timer that retires it. */
  boolean hasRoom() {
    return !session.isSpent()
        && !socket.isClosed()
        && flights.size() < session.peerStreamLimit()
        && (!flights.isEmpty() || deadline.now() - idleUntil < 0);
  }

  /** Whether it has yet to learn how many calls it can carry. */
  boolean isStarting() {
    return !session.hasPeerSettings();
  }

  int calls() {
    return flights.size();
  }

  void start(Call call) {
    Http2Flight flight = new Http2Flight(this, call, reused);
    flights.add(flight);
    deadline.suspend();
    socket.ref();
    flight.start();
  }

  void landed(Http2Flight flight) {
    flights.remove(flight);
    reused = true;
    if (flights.isEmpty() && !isOver()) {
      idleUntil = deadline.now() + client.keepAliveTimeout.toNanos();
      deadline.set(deadline.now(), client.keepAliveTimeout);
      socket.unref();
      outputReady();
    }
  }

  @Override
  public Stream.Listener listenerFor(Stream stream) {
    throw new AssertionError("A client's session takes no streams from its peer");
  }

  @Override
  public void settingsChanged(Map<Integer, Long> values) {
    pool.dispatch();
  }

  @Override
  public void stalled() {
    abort(HttpException.stalled(client.stallTimeout), true);
  }

  void close(RuntimeException reason) {
    session.goAway(Code.NO_ERROR);
    finish(reason, false);
  }

  @Override
  void hangUp() {
    socket.close();
  }

  @Override
  void timedOut() {
    close(HttpException.cutShort("The connection was retired"));
  }

  @Override
  void flushed() {
    if (flights.isEmpty() && session.isSpent()) {
      timedOut();
    } else if (!flights.isEmpty()) {
      List.copyOf(flights).forEach(Http2Flight::review);
    }
  }

  @Override
  void ended(RuntimeException reason, boolean isFault) {
    socket.unref();
    pool.remove(this);
    List.copyOf(flights).forEach(flight -> flight.lost(reason));
    pool.dispatch();
  }
}
