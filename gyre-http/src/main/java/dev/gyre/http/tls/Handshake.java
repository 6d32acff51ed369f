package dev.gyre.http.tls;

import dev.gyre.http.tls.wire.Ciphertext;
import dev.gyre.http.tls.wire.ClientHello;
import dev.gyre.http.tls.wire.Records;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timer;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Owns a transport until it has become a {@link TlsSocket}, or is closed. */
final class Handshake {
  private record ToStream(StreamHandle stream) implements Records.Transport {
    @Override
    public boolean write(ByteBuffer records) {
      return stream.write(records);
    }

    @Override
    public long bufferedBytes() {
      return stream.bufferedBytes();
    }
  }

  private final StreamHandle transport;
  private final TlsContext context;
  private final Ciphertext inbound = new Ciphertext();
  private final Deferred<TlsSocket> outcome;
  private final Timer deadline;
  private @Nullable Records records;
  private @Nullable String serverName;
  private boolean isServer;

  Handshake(StreamHandle transport, TlsContext context) {
    this.transport = transport;
    this.context = context;
    transport.removeListeners();
    transport.setAllowHalfOpen(true).setAutoClose(false).onError(this::transportFailed);
    outcome = new Deferred<>(transport.loop());
    deadline = transport.loop().timer(this::timedOut).start(context.handshakeTimeout());
    deadline.unref();
    outcome.onCancel(this::close);
  }

  Promise<TlsSocket> asServer() {
    isServer = true;
    readMore();
    return outcome.promise();
  }

  Promise<TlsSocket> asClient(String host, int port) {
    SSLEngine engine = context.clientEngine(host, port);
    List<SNIServerName> names = engine.getSSLParameters().getServerNames();
    if (names != null && !names.isEmpty() && names.getFirst() instanceof SNIHostName name) {
      serverName = name.getAsciiName();
    }
    begin(engine);
    return outcome.promise();
  }

  private void readMore() {
    var _ =
        transport
            .read()
            .<@Nullable Void>then(
                data -> {
                  if (isServer && data != null) {
                    HandshakeTurns.await(transport.loop(), () -> received(data));
                  } else {
                    received(data);
                  }
                  return null;
                },
                failure -> {
                  transportFailed(failure);
                  return null;
                });
  }

  private void received(@Nullable ByteBuffer data) {
    if (transport.isClosed()) {
      fail(new SystemException(ErrorCode.ECANCELED, "read"));
    } else if (data == null) {
      peerLeft();
    } else {
      inbound.append(data);
      if (records != null) {
        advance(records);
      } else {
        awaitHello();
      }
    }
  }

  private void awaitHello() {
    ClientHello hello = ClientHello.peek(inbound.bytes());
    if (hello == null) {
      readMore();
    } else {
      serverName = hello.serverName();
      begin(context.serverEngine(serverName));
    }
  }

  private void begin(SSLEngine engine) {
    records = new Records(transport.loop(), engine, new ToStream(transport), inbound);
    try {
      engine.beginHandshake();
    } catch (SSLException failure) {
      fail(TlsException.of(failure));
      return;
    }
    advance(records);
  }

  private void advance(Records records) {
    try {
      records.shakeHands();
    } catch (SSLException failure) {
      records.closeOutput();
      fail(TlsException.of(failure));
      return;
    }
    if (records.isEstablished()) {
      deadline.close();
      outcome.resolve(TlsSocket.over(records, transport, serverName));
    } else if (records.hasPeerClosed()) {
      peerLeft();
    } else {
      readMore();
    }
  }

  private void peerLeft() {
    fail(new TlsException("ECONNRESET", "The peer closed the connection in the handshake", null));
  }

  private void timedOut() {
    String detail = "The handshake took over " + context.handshakeTimeout().toMillis() + " ms";
    fail(new TlsException("ERR_TLS_HANDSHAKE_TIMEOUT", detail, null));
  }

  private void transportFailed(Throwable failure) {
    fail(
        failure instanceof SystemException error && error.code() != ErrorCode.ECANCELED
            ? new TlsException(error.code().name(), "The connection failed in the handshake", error)
            : failure);
  }

  private void fail(Throwable reason) {
    close();
    outcome.reject(reason);
  }

  private void close() {
    deadline.close();
    transport.close();
  }
}
