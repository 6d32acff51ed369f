package dev.gyre.http.tls.wire;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.FINISHED;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_TASK;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import dev.gyre.loop.EventLoop;
import java.nio.ByteBuffer;
import java.time.Duration;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/** Drives an engine: records in from a {@link Ciphertext}, and records out to the transport. */
public final class Records {
  /**
   * How long a server waits, at an {@linkplain #hasUnreadAlert unread alert}, for the transport to
   * end too. A client that has only finished its request sends both at once.
   */
  public static final Duration HALF_CLOSE_WAIT = Duration.ofMillis(500);

  private static final int ALERT_RECORD = 21;

  /** Data leaves one scratch buffer at most in the transport; the rest is the engine's replies. */
  private static final int MAX_UNSENT_BYTES = 256 * 1024;

  /** Where records go, with the meaning that these calls have on a stream. */
  public interface Transport {
    boolean write(ByteBuffer records);

    long bufferedBytes();
  }

  @FunctionalInterface
  private interface Step {
    SSLEngineResult run() throws SSLException;
  }

  public final SSLEngine engine;
  public final Ciphertext inbound;

  private final Transport transport;
  private final Scratch scratch;
  private boolean established;
  private boolean tls12;
  private boolean peerClosed;
  private boolean unreadAlert;
  private boolean outputClosed;
  private boolean refused;

  public Records(EventLoop loop, SSLEngine engine, Transport transport, Ciphertext inbound) {
    this.engine = engine;
    this.transport = transport;
    this.inbound = inbound;
    scratch = Scratch.of(loop);
  }

  public boolean isEstablished() {
    return established;
  }

  public boolean hasPeerClosed() {
    return peerClosed || unreadAlert;
  }

  /**
   * Shown TLS 1.2's close_notify, the JDK closes the output too. So while that is open, an alert is
   * left unread and stands for the peer's end, until {@link #confirmEnd}.
   */
  public boolean hasUnreadAlert() {
    return unreadAlert;
  }

  /** Reads an unread alert, after which nothing can be sent. Throws if it is forged or fatal. */
  public void confirmEnd() throws SSLException {
    if (!unreadAlert) {
      return;
    }
    unreadAlert = false;
    // The engine asks for room before it knows that a record holds no data.
    ByteBuffer room = ByteBuffer.allocate(inbound.bytes().remaining());
    while (!peerClosed && isAlertNext() && unwrap(room)) {
      reply();
    }
    if (!peerClosed) {
      throw new SSLException("The peer sent a warning, and not its end");
    }
  }

  /** Whether the system has taken every record so far. */
  public boolean isFlushed() {
    return !refused && transport.bufferedBytes() == 0;
  }

  /** Takes the handshake as far as what has arrived allows, and leaves what follows it. */
  public void shakeHands() throws SSLException {
    ByteBuffer none = ByteBuffer.allocate(0);
    do {
      reply();
    } while (!established && unwrap(none));
  }

  /** Decrypts the whole records that have arrived. {@code into} needs room for as many bytes. */
  public void decrypt(ByteBuffer into) throws SSLException {
    while (!isAtHalfClose() && unwrap(into)) {
      if (tls12 && !peerClosed && engine.getHandshakeStatus() != NOT_HANDSHAKING) {
        throw new SSLException("The peer tried to renegotiate, which is not supported");
      }
      reply();
      if (transport.bufferedBytes() > MAX_UNSENT_BYTES) {
        throw new SSLException("The peer asks for new keys, but does not read the replies");
      }
    }
    inbound.releaseIfEmpty();
  }

  /** Consumes as much of {@code data} as makes one write to the transport. */
  public void encrypt(ByteBuffer data) throws SSLException {
    ByteBuffer out = scratch.borrow();
    try {
      SSLEngineResult result;
      do {
        result = run(() -> engine.wrap(data, out));
      } while (result.getStatus() == Status.OK
          && result.bytesProduced() > 0
          && (data.hasRemaining() || engine.getHandshakeStatus() == NEED_WRAP));
      if (out.position() == 0 && data.hasRemaining()) {
        throw new SSLException(
            tls12 && peerClosed
                ? "In TLS 1.2 the peer's end closes both directions, unless half-open is allowed"
                : "The session can send no more");
      }
    } finally {
      if (out.position() > 0 && !transport.write(out.flip())) {
        // A full transport has bytes waiting; a failed one has dropped them.
        refused |= transport.bufferedBytes() == 0;
      }
      scratch.giveBack(out);
    }
  }

  /** Sends close_notify, or the alert of a failure, and after that nothing. */
  public void closeOutput() {
    if (outputClosed) {
      return;
    }
    outputClosed = true;
    engine.closeOutbound();
    try {
      encrypt(ByteBuffer.allocate(0));
    } catch (SSLException _) {
      // The peer then learns of the end from the transport.
    }
  }

  private boolean isAtHalfClose() {
    unreadAlert |= tls12 && !peerClosed && !outputClosed && isAlertNext();
    return hasPeerClosed();
  }

  private boolean isAlertNext() {
    ByteBuffer next = inbound.bytes();
    return Ciphertext.startsWithWholeRecord(next) && next.get(next.position()) == ALERT_RECORD;
  }

  private boolean unwrap(ByteBuffer into) throws SSLException {
    if (!inbound.bytes().hasRemaining()) {
      return false;
    }
    SSLEngineResult result = run(() -> engine.unwrap(inbound.bytes(), into));
    peerClosed = engine.isInboundDone();
    boolean stuck = result.bytesConsumed() == 0;
    if (stuck && !peerClosed && Ciphertext.startsWithWholeRecord(inbound.bytes())) {
      throw new SSLException("The peer sent a record out of turn");
    }
    return !stuck;
  }

  /** Does what the engine needs before it can read on. */
  private void reply() throws SSLException {
    while (true) {
      if (engine.getHandshakeStatus() == NEED_TASK) {
        engine.getDelegatedTask().run();
      } else if (engine.getHandshakeStatus() == NEED_WRAP && !outputClosed) {
        encrypt(ByteBuffer.allocate(0));
        outputClosed = engine.isOutboundDone();
      } else {
        return;
      }
    }
  }

  private SSLEngineResult run(Step step) throws SSLException {
    SSLEngineResult result;
    try {
      result = step.run();
    } catch (RuntimeException failure) {
      // The engine passes on whatever its tasks throw, and a peer must not end the loop with that.
      throw new SSLException(failure);
    }
    if (!established && result.getHandshakeStatus() == FINISHED) {
      established = true;
      tls12 = engine.getSession().getProtocol().equals("TLSv1.2");
    }
    return result;
  }
}
