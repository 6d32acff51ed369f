package dev.gyre.http;

import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.fs.AsyncFile;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes to a connection, and notices a peer that has stopped taking the bytes. */
final class Outlet {
  /** A stream counts a write as waiting until all of it is gone, so a large one is cut up. */
  static final int PIECE = 64 * 1024;

  /** About what one packet holds over loopback, or as a network card takes it. */
  private static final int LARGEST_PACKET = 64 * 1024;

  /** Closing with input unread resets the connection, which can destroy what was written last. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);
  private static final byte[] NO_BODY = {};

  /** The connection that writes here. */
  interface Owner {
    /** The peer has taken nothing for too long. */
    void stalled();

    /** Bytes wait for the peer, and keep {@code body} in memory. */
    default void backedUp(byte[] body) {}

    default void caughtUp() {}
  }

  final StreamHandle socket;
  private final Duration patience;
  private final Owner owner;
  private long offered;
  private boolean failed;
  private @Nullable Timeout watch;

  Outlet(StreamHandle socket, Duration patience, Owner owner) {
    this.socket = socket;
    this.patience = patience;
    this.owner = owner;
  }

  void write(ByteBuffer data) {
    offered += data.remaining();
    socket.write(data);
    wrote(NO_BODY);
  }

  /** For a part of an array that is never changed, and so needs no copy. */
  @SuppressWarnings("ByteBufferBackingArray") // The whole array is what stays in memory.
  void lend(ByteBuffer data) {
    offered += data.remaining();
    socket.lend(data);
    wrote(data.array());
  }

  /** As {@link StreamChannel#expectFile}. A file of many packets gains nothing by it. */
  void expectFile(long length) {
    if (length > 0 && length < LARGEST_PACKET && !socket.isClosed() && !isBackedUp()) {
      LoopDoor.channelOf(socket, StreamChannel.class).expectFile();
    }
  }

  /** As {@link AsyncFile#trySendLastTo}. */
  Promise<Long> trySend(AsyncFile file, long position, long count) {
    return file.trySendLastTo(socket, position, count)
        .then(
            sent -> {
              offered += sent;
              return sent;
            });
  }

  /** How many bytes have been written here, whether or not they have left. */
  long offered() {
    return offered;
  }

  boolean isBackedUp() {
    return socket.bufferedBytes() > 0;
  }

  /** Calls back, never inline, when the system has taken all that was written, or cannot. */
  void whenWritten(Consumer<@Nullable SystemException> done) {
    socket.write(
        NOTHING,
        error -> {
          failed |= error != null;
          if (!isBackedUp()) {
            owner.caughtUp();
          }
          done.accept(error);
        });
  }

  boolean hasFailed() {
    return failed || socket.isClosed();
  }

  /** Readies the connection for another protocol, of which {@code early} is the start. */
  void handOver(ByteBuffer early) {
    socket.removeListeners();
    // A reset must not be an uncaught exception just because the new owner does not listen.
    socket.setAllowHalfOpen(false).onError(_ -> socket.close()).unshift(early);
  }

  /** Ends this side, and reads on for the peer's end. The deadline must close the connection. */
  void endAndLinger(Deadline deadline) {
    if (socket.isClosed()) {
      return;
    }
    socket.resume();
    socket.end(
        _ -> {
          if (!socket.isClosed()) {
            deadline.set(deadline.now(), LINGER);
          }
        });
  }

  /** Closes the connection, and also frees what the kernel still holds for the peer. */
  void reset() {
    if (socket instanceof TcpSocket tcp && !tcp.isClosed()) {
      tcp.reset();
    } else {
      socket.close();
    }
  }

  void stopWatching() {
    if (watch != null) {
      watch.clear();
      watch = null;
    }
  }

  private void wrote(byte[] body) {
    if (isBackedUp()) {
      watchIfBackedUp();
      owner.backedUp(body);
    }
  }

  private void watchIfBackedUp() {
    if (watch == null && isBackedUp()) {
      long takenBefore = taken();
      watch = socket.loop().setTimeout(() -> check(takenBefore), patience).unref();
    }
  }

  private void check(long takenBefore) {
    watch = null;
    if (isBackedUp() && taken() == takenBefore) {
      owner.stalled();
    } else {
      watchIfBackedUp();
    }
  }

  private long taken() {
    return offered - socket.bufferedBytes();
  }
}
