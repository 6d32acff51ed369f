package dev.gyre.http.websocket;

import dev.gyre.http.websocket.wire.Frames;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The ways a connection ends (RFC 6455, section 7). Each leads to the stream closing within the
 * timeout. Until then input is still read, because closing over unread bytes resets TCP, and the
 * peer might lose the close frame.
 */
final class Closing {
  private static final CloseStatus ABRUPT = abnormal("The connection ended without a close frame");

  private final StreamHandle stream;
  private final Sender sender;
  private final Role role;
  private final Duration timeout;
  private @Nullable Timeout deadline;
  private @Nullable CloseStatus firstCause;

  Closing(StreamHandle stream, Sender sender, Role role, Duration timeout) {
    this.stream = stream;
    this.sender = sender;
    this.role = role;
    this.timeout = timeout;
  }

  void start(ByteBuffer closePayload) {
    sender.close(closePayload);
    setDeadline();
  }

  void peerClosed(Incoming.Close frame) {
    blame(new CloseStatus(frame.code(), frame.reason(), true));
    start(Frames.closePayload(frame.code(), frame.reason()));
    // The side that ends first is left with TIME_WAIT, which is harmless only on a server.
    if (role == Role.SERVER) {
      stream.end();
    }
  }

  void fail(Incoming.Violation violation) {
    blame(new CloseStatus(violation.code(), violation.reason(), false));
    start(Frames.closePayload(violation.code(), violation.reason()));
    stream.end();
  }

  /** The stream now ends its own side, once a peer that may never read has taken the rest. */
  void peerEnded() {
    blame(ABRUPT);
    sender.stop();
    setDeadline();
  }

  void streamFailed(SystemException error) {
    blame(abnormal(String.valueOf(error.getMessage())));
  }

  void abort(String reason) {
    if (!stream.isClosed()) {
      blame(abnormal(reason));
      stream.close();
    }
  }

  void finish() {
    if (deadline != null) {
      deadline.clear();
    }
  }

  /** For when the stream has closed. */
  CloseStatus status() {
    CloseStatus cause = firstCause != null ? firstCause : ABRUPT;
    return new CloseStatus(cause.code(), cause.reason(), cause.clean() && sender.closeWasWritten());
  }

  private void blame(CloseStatus cause) {
    if (firstCause == null) {
      firstCause = cause;
    }
  }

  private void setDeadline() {
    if (deadline == null && !stream.isClosed()) {
      deadline = stream.loop().setTimeout(() -> abort("The closing handshake timed out"), timeout);
    }
  }

  private static CloseStatus abnormal(String reason) {
    return new CloseStatus(CloseStatus.ABNORMAL, reason, false);
  }
}
