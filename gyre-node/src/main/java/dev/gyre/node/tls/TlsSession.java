package dev.gyre.node.tls;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.tls.wire.Ciphertext;
import dev.gyre.http.tls.wire.ClientHello;
import dev.gyre.http.tls.wire.Records;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.errors.JsError;
import java.nio.ByteBuffer;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/**
 * One connection's TLS, with bytes in and bytes out, because Node's runs over any stream of
 * JavaScript's. After each call, even one that throws, there may be {@linkplain #takeOutput
 * output}.
 */
public final class TlsSession {
  /** How the peer's side stands. For the last two, {@link #confirmEnd} tells more. */
  public enum Input {
    OPEN,
    ENDED,
    AT_UNREAD_ALERT,
    FAILED
  }

  private interface Step {
    void run(Records records) throws SSLException;
  }

  private final class Collector implements Records.Transport {
    @Override
    public boolean write(ByteBuffer produced) {
      output.add(ByteBuffer.allocate(produced.remaining()).put(produced).flip());
      return true;
    }

    @Override
    public long bufferedBytes() {
      return 0; // The caller takes all, and knows how much its stream holds.
    }
  }

  private final EventLoop loop;
  private final Ciphertext inbound = new Ciphertext();
  private final List<ByteBuffer> output = new ArrayList<>();
  private @Nullable Records records;
  private @Nullable JsError inputFailure;
  private long begunAt;

  public TlsSession(EventLoop loop) {
    this.loop = loop;
  }

  public void receive(ByteBuffer ciphertext) {
    inbound.append(ciphertext);
  }

  /** What a server needs to choose its engine, or null until that has arrived. */
  public @Nullable ClientHello hello() {
    return ClientHello.peek(inbound.bytes());
  }

  public void begin(SSLEngine engine) {
    begunAt = System.currentTimeMillis();
    records = new Records(loop, engine, new Collector(), inbound);
    run(_ -> engine.beginHandshake());
  }

  /** Returns whether the handshake is over. */
  public boolean shakeHands() {
    run(Records::shakeHands);
    return records().isEstablished();
  }

  /** The data of the whole records that have arrived, up to one that is {@link Input#FAILED}. */
  public byte[] decrypt() {
    ByteBuffer arrived = inbound.bytes();
    ByteBuffer data =
        ByteBuffer.allocate(Ciphertext.startsWithWholeRecord(arrived) ? arrived.remaining() : 0);
    try {
      run(records -> records.decrypt(data));
    } catch (JsError failure) {
      inputFailure = failure;
    }
    return Arrays.copyOf(data.array(), data.position());
  }

  public void encrypt(ByteBuffer data) {
    while (data.hasRemaining()) {
      run(records -> records.encrypt(data));
    }
  }

  public void closeOutput() {
    records().closeOutput();
  }

  public Input input() {
    if (inputFailure != null) {
      return Input.FAILED;
    }
    if (records().hasUnreadAlert()) {
      return Input.AT_UNREAD_ALERT;
    }
    return records().hasPeerClosed() ? Input.ENDED : Input.OPEN;
  }

  /** Throws if the input stopped for another reason than the peer's end. */
  public void confirmEnd() {
    if (inputFailure != null) {
      throw inputFailure;
    }
    run(Records::confirmEnd);
  }

  public byte @Nullable [] takeOutput() {
    if (output.size() <= 1) {
      return output.isEmpty() ? null : output.removeFirst().array();
    }
    ByteBuffer joined = ByteBuffer.allocate(output.stream().mapToInt(ByteBuffer::remaining).sum());
    output.forEach(joined::put);
    output.clear();
    return joined.array();
  }

  public SSLEngine engine() {
    return records().engine;
  }

  /** The JDK does not say; but a session that is resumed keeps the time when it was made. */
  public boolean isResumed() {
    return engine().getSession().getCreationTime() < begunAt;
  }

  public List<X509Certificate> peerCertificates() {
    try {
      return listOf(engine().getSession().getPeerCertificates());
    } catch (SSLPeerUnverifiedException _) {
      return List.of();
    }
  }

  public List<X509Certificate> ownCertificates() {
    return listOf(engine().getSession().getLocalCertificates());
  }

  /** What the server stapled to its certificate. */
  public byte @Nullable [] ocspResponse() {
    List<byte[]> responses = ((ExtendedSSLSession) engine().getSession()).getStatusResponses();
    return responses.isEmpty() || responses.getFirst().length == 0 ? null : responses.getFirst();
  }

  public byte[] exportKeyingMaterial(String label, byte @Nullable [] context, int length) {
    try {
      return ((ExtendedSSLSession) engine().getSession())
          .exportKeyingMaterialData(label, context, length);
    } catch (SSLException refusal) {
      throw TlsErrors.of(refusal);
    } catch (IllegalArgumentException refusal) {
      throw TlsErrors.of("tls illegal exporter label", String.valueOf(refusal.getMessage()));
    }
  }

  private static List<X509Certificate> listOf(Certificate @Nullable [] chain) {
    return chain == null
        ? List.of()
        : Arrays.stream(chain).map(X509Certificate.class::cast).toList();
  }

  private void run(Step step) {
    try {
      step.run(records());
    } catch (SSLException failure) {
      records().closeOutput();
      throw TlsErrors.of(failure);
    }
  }

  private Records records() {
    return requireNonNull(records);
  }
}
