package dev.gyre.http.tls;

import dev.gyre.http.tls.wire.Records;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A {@link StreamHandle} that speaks TLS over another, its transport. It owns the transport from
 * the start of the handshake: the listeners of that are removed, and closing either closes both.
 *
 * <p>A failed handshake rejects its promise with a {@link TlsException}. Later, a fault of the
 * protocol is the stream's error EPROTO, with the JDK's exception as its cause.
 */
@SuppressWarnings("exports") // The superclass adds no member to StreamHandle.
public final class TlsSocket extends StreamHandle {
  private final Records records;
  private final StreamHandle transport;
  private final @Nullable String serverName;

  private TlsSocket(
      TlsLayer layer, Records records, StreamHandle transport, @Nullable String serverName) {
    super(LoopDoor.key(transport.loop(), layer));
    this.transport = transport;
    this.records = records;
    this.serverName = serverName;
  }

  static TlsSocket over(Records records, StreamHandle transport, @Nullable String serverName) {
    TlsLayer layer = new TlsLayer(records, transport);
    TlsSocket socket = new TlsSocket(layer, records, transport, serverName);
    if (!transport.hasRef()) {
      socket.unref();
    }
    // From here on, the socket alone decides whether the connection keeps the loop alive.
    transport.unref();
    transport.onClose(socket::close);
    layer.start(socket::allowsHalfOpen);
    return socket;
  }

  /** Shakes hands as the server. Failing or being cancelled closes the transport. */
  public static Promise<TlsSocket> accept(StreamHandle transport, TlsContext context) {
    return new Handshake(transport, context).asServer();
  }

  /**
   * Shakes hands as the client. Failing or being cancelled closes the transport.
   *
   * @param host the name or IP address that the server's certificate must be for
   * @param port with the host, selects a session to resume
   */
  public static Promise<TlsSocket> connect(
      StreamHandle transport, TlsContext context, String host, int port) {
    if (host.isEmpty()) {
      throw new IllegalArgumentException("There is no host to verify the server against");
    }
    return new Handshake(transport, context).asClient(host, port);
  }

  /** Connects by TCP, without Nagle's delay, and shakes hands. */
  public static Promise<TlsSocket> connect(
      EventLoop loop, String host, int port, TlsContext context) {
    return TcpSocket.connect(loop, host, port)
        .thenCompose(tcp -> connect(tcp.setNoDelay(true), context, host, port));
  }

  /** The stream underneath, for its addresses and options. Do not read, write or end it. */
  public StreamHandle transport() {
    return transport;
  }

  /** The protocol that ALPN agreed on. */
  public Optional<String> applicationProtocol() {
    return Optional.ofNullable(records.engine.getApplicationProtocol())
        .filter(protocol -> !protocol.isEmpty());
  }

  /** The host that the client asked for by SNI. */
  public Optional<String> serverName() {
    return Optional.ofNullable(serverName);
  }

  /** The peer's certificate and then its issuers, as sent. Empty if it sent none. */
  public List<X509Certificate> peerCertificates() {
    try {
      return Arrays.stream(session().getPeerCertificates())
          .map(X509Certificate.class::cast)
          .toList();
    } catch (SSLPeerUnverifiedException _) {
      return List.of();
    }
  }

  /** The JDK's session, which tells the version and the cipher suite. */
  public SSLSession session() {
    return records.engine.getSession();
  }

  @Override
  public TlsSocket ref() {
    super.ref();
    return this;
  }

  @Override
  public TlsSocket unref() {
    super.unref();
    return this;
  }
}
