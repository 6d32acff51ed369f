package dev.gyre.http;

import dev.gyre.http.h2.Code;
import dev.gyre.http.h2.Session;
import dev.gyre.http.h2.Stream;
import dev.gyre.loop.io.StreamHandle;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A server's connection of HTTP/2: its time limits, and how it shuts down. */
final class Http2ServerConnection extends Http2Link implements Served, Stalls.Waiter {
  private enum Stage {
    NEW,
    SERVING,
    /** The client has been asked to open no more streams, but some may be on their way. */
    LAST_CALL,
    LAST_STREAMS
  }

  /** How long a client has to confirm that it opens no more streams. */
  private static final Duration LAST_CALL = Duration.ofSeconds(1);

  private static final byte[] NO_BODY = {};

  final HttpServer server;
  final Set<Http2ServerStream> streams = new LinkedHashSet<>();
  private Stage stage = Stage.NEW;
  private boolean wasBusy;

  Http2ServerConnection(HttpServer server, StreamHandle socket) {
    super(
        socket,
        server.frames,
        server.sendTimeout,
        (now, self) -> Session.ofServer(server.maxStreams, server.maxHeaderSize, now, self));
    this.server = server;
  }

  void start() {
    listen();
    socket.onClose(
        () -> {
          server.stalls.remove(this);
          server.forget(this);
        });
    deadline.set(deadline.now(), server.headersTimeout);
    if (server.isShuttingDown()) {
      hurry();
    }
  }

  @Override
  public Stream.Listener listenerFor(Stream stream) {
    stage = stage == Stage.NEW ? Stage.SERVING : stage;
    wasBusy = true;
    return new Http2ServerStream(this, stream);
  }

  @Override
  public void hurry() {
    if (!isOver() && stage != Stage.LAST_STREAMS) {
      stage = Stage.LAST_CALL;
      session.announceEnd();
      deadline.set(deadline.now(), LAST_CALL);
    }
    List.copyOf(streams).forEach(Http2ServerStream::hurry);
  }

  @Override
  public void pingAnswered(long payload) {
    if (stage == Stage.LAST_CALL) {
      takeNoMore();
    }
  }

  @Override
  public void close() {
    write();
    socket.close();
  }

  @Override
  void timedOut() {
    if (isOver()) {
      socket.close();
    } else {
      takeNoMore();
    }
  }

  @Override
  void hangUp() {
    outlet.endAndLinger(deadline);
  }

  @Override
  void flushed() {
    if (!streams.isEmpty()) {
      List.copyOf(streams).forEach(Http2ServerStream::review);
    }
    boolean busy = session.streamCount() > 0 || outlet.isBackedUp();
    if (stage == Stage.LAST_STREAMS && session.streamCount() == 0) {
      finish(HttpException.cutShort("The server closed the connection"), false);
    } else if (stage == Stage.SERVING && session.streamCount() > 0) {
      deadline.suspend();
    } else if (stage == Stage.SERVING && wasBusy) {
      // Only requests put this off. Pings, or a head that never ends, do not.
      deadline.set(
          deadline.now(), server.keepAliveTimeout.plus(ServerConnection.KEEP_ALIVE_MARGIN));
    }
    wasBusy = busy;
  }

  @Override
  void ended(RuntimeException reason, boolean isFault) {
    if (isFault) {
      server.faults.ofClient(reason);
    }
    HttpException lost = HttpException.cutShort("The connection closed during the request");
    List.copyOf(streams).forEach(stream -> stream.abort(lost));
  }

  @Override
  public void backedUp(byte[] body) {
    server.stalls.add(this, socket.bufferedBytes() + Outlet.PIECE, NO_BODY);
  }

  @Override
  public void caughtUp() {
    server.stalls.remove(this);
  }

  @Override
  public void makeRoom() {
    if (outlet.isBackedUp()) {
      abort(server.stalls.overflow(), true);
    }
  }

  @Override
  public void stalled() {
    abort(HttpException.notTaken(server.sendTimeout), true);
  }

  private void takeNoMore() {
    stage = Stage.LAST_STREAMS;
    deadline.suspend();
    session.goAway(Code.NO_ERROR);
  }
}
