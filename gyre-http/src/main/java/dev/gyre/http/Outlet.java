package dev.gyre.http;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes to a connection, and notices a peer that has stopped taking the bytes. */
final class Outlet {
  /** A stream counts a write as waiting until all of it is gone, so a large one is cut up. */
  static final int PIECE = 64 * 1024;

  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  final StreamHandle socket;
  private final Duration patience;
  private final Runnable onStall;
  private long offered;
  private boolean failed;
  private @Nullable Timeout watch;

  Outlet(StreamHandle socket, Duration patience, Runnable onStall) {
    this.socket = socket;
    this.patience = patience;
    this.onStall = onStall;
  }

  void write(ByteBuffer data) {
    offered += data.remaining();
    socket.write(data);
    watchIfBackedUp();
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

  void stopWatching() {
    if (watch != null) {
      watch.clear();
      watch = null;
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
      onStall.run();
    } else {
      watchIfBackedUp();
    }
  }

  private long taken() {
    return offered - socket.bufferedBytes();
  }
}
