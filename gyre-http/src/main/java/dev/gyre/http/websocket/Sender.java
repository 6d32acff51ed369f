package dev.gyre.http.websocket;

import dev.gyre.http.websocket.wire.Frames;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.spi.Listeners;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The writing side of a connection: its frames, the pong it owes, and its drain. */
final class Sender {
  private static final SecureRandom KEYS = new SecureRandom();

  private final StreamHandle stream;
  private final Role role;
  private @Nullable Runnable drainListeners;
  private @Nullable ByteBuffer owedPong;
  private boolean streamIsFull;
  private boolean owesDrain;
  private boolean stopped;
  private boolean closeWasWritten;

  Sender(StreamHandle stream, Role role) {
    this.stream = stream;
    this.role = role;
  }

  void onDrain(Runnable listener) {
    drainListeners = Listeners.add(drainListeners, listener);
  }

  boolean isOpen() {
    return !stopped && !stream.isClosed();
  }

  boolean closeWasWritten() {
    return closeWasWritten;
  }

  /** Drops the frame unless open. Returns whether there is room for more. */
  boolean write(
      int opcode, ByteBuffer payload, @Nullable Consumer<@Nullable SystemException> done) {
    if (!isOpen()) {
      return false;
    }
    payPong();
    transmit(opcode, payload, done);
    owesDrain |= streamIsFull;
    return !streamIsFull;
  }

  /** While the peer does not read, only its latest ping is kept (RFC 6455, section 5.5.3). */
  void answer(ByteBuffer ping) {
    owedPong = ping;
    if (!streamIsFull) {
      payPong();
    }
  }

  /** Sends the last frame, unless it is too late. */
  void close(ByteBuffer payload) {
    write(Frames.CLOSE, payload, error -> closeWasWritten = error == null);
    stop();
  }

  void stop() {
    stopped = true;
  }

  void drained() {
    streamIsFull = false;
    payPong();
    if (owesDrain && isOpen()) {
      owesDrain = false;
      if (drainListeners != null) {
        drainListeners.run();
      }
    }
  }

  private void payPong() {
    ByteBuffer payload = owedPong;
    owedPong = null;
    if (payload != null && isOpen()) {
      transmit(Frames.PONG, payload, null);
    }
  }

  private void transmit(
      int opcode, ByteBuffer payload, @Nullable Consumer<@Nullable SystemException> done) {
    ByteBuffer frame =
        role == Role.CLIENT
            ? Frames.masked(opcode, payload, KEYS.nextInt())
            : Frames.plain(opcode, payload);
    streamIsFull = !(done == null ? stream.write(frame) : stream.write(frame, done));
  }
}
