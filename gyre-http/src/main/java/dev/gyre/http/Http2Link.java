package dev.gyre.http;

import dev.gyre.http.h2.Session;
import dev.gyre.http.h2.Violation;
import dev.gyre.http.tls.TlsSocket;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.BiFunction;

/** A session of HTTP/2 on a socket: what a server's and a client's connection share. */
abstract class Http2Link implements Session.Listener, Outlet.Owner {
  /** Data is written only to an empty socket, so a backlog this long is made of other frames. */
  private static final int MOST_BACKLOG = 3 * Outlet.PIECE;

  final StreamHandle socket;
  final Session session;
  final Outlet outlet;
  final Deadline deadline;
  private final Output scratch;
  private boolean flushIsDue;
  private boolean awaitsRoom;
  private boolean paused;
  private boolean over;

  /** {@code sessions} takes the time and the listener. */
  Http2Link(
      StreamHandle socket,
      Output scratch,
      Duration patience,
      BiFunction<Long, Session.Listener, Session> sessions) {
    this.socket = socket;
    this.scratch = scratch;
    outlet = new Outlet(socket, patience, this);
    deadline = new Deadline(socket.loop(), this::timedOut);
    session = sessions.apply(deadline.now(), this);
  }

  static boolean isChosenFor(StreamHandle stream) {
    return stream instanceof TlsSocket tls && tls.applicationProtocol().orElse("").equals("h2");
  }

  /** Comes once, when it is over, and before the streams that are left are closed. */
  abstract void ended(RuntimeException reason, boolean isFault);

  /** Lets go of the socket, after the last frames have been written. */
  abstract void hangUp();

  abstract void timedOut();

  /** After each batch of frames has been written. */
  abstract void flushed();

  final void listen() {
    socket.setAllowHalfOpen(true).onError(error -> leave(error, true)).onData(this::received);
    // Without the peer's window updates, nothing of any size could still be sent.
    socket.onEnd(() -> finish(HttpException.cutShort("The peer closed the connection"), false));
    socket.onClose(
        () -> {
          leave(HttpException.cutShort("The connection closed during the request"), false);
          deadline.clear();
          outlet.stopWatching();
        });
    outputReady();
  }

  /** Whatever the streams send in one iteration of the loop shares a write. */
  @Override
  public final void outputReady() {
    if (!flushIsDue && !over && !LoopDoor.forHandles(socket.loop()).isClosing()) {
      flushIsDue = true;
      socket.loop().setImmediate(this::flush);
    }
  }

  final boolean isOver() {
    return over;
  }

  /** Ends the session after what is ready to be written. */
  final void finish(RuntimeException reason, boolean isFault) {
    if (!over) {
      write();
      leave(reason, isFault);
      hangUp();
    }
  }

  /** Drops the connection now. */
  final void abort(RuntimeException reason, boolean isFault) {
    leave(reason, isFault);
    outlet.reset();
  }

  final void write() {
    while (!over && session.hasOutput() && !socket.isClosed()) {
      boolean backedUp = outlet.isBackedUp();
      session.writeTo(scratch, backedUp ? 0 : Outlet.PIECE);
      if (scratch.size() > 0) {
        outlet.write(scratch.take());
      }
      if (backedUp || outlet.hasFailed()) {
        return;
      }
    }
  }

  private void received(ByteBuffer data) {
    if (over) {
      return;
    }
    boolean wasDue = flushIsDue;
    flushIsDue = true;
    try {
      session.receive(data, deadline.now());
    } catch (Violation fatal) {
      finish(HttpException.of(fatal), true);
    }
    flush();
    flushIsDue |= wasDue;
  }

  private void flush() {
    flushIsDue = true;
    write();
    flushIsDue = false;
    if (over || socket.isClosed()) {
      return;
    }
    if (outlet.isBackedUp() && !awaitsRoom) {
      awaitsRoom = true;
      outlet.whenWritten(
          _ -> {
            awaitsRoom = false;
            flush();
          });
    }
    if (paused != (socket.bufferedBytes() > MOST_BACKLOG)) {
      paused = !paused;
      if (paused) {
        socket.pause();
      } else {
        socket.resume();
      }
    }
    flushed();
  }

  private void leave(RuntimeException reason, boolean isFault) {
    if (!over) {
      over = true;
      deadline.suspend();
      ended(reason, isFault);
      session.close();
    }
  }
}
