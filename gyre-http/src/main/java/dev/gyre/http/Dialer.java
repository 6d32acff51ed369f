package dev.gyre.http;

import dev.gyre.http.tls.TlsContext;
import dev.gyre.http.tls.TlsSocket;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import java.util.concurrent.CancellationException;

/**
 * Opens a client's connection: directly or through its proxy, and with TLS if the origin has it.
 */
final class Dialer {
  private Dialer() {}

  static Promise<StreamHandle> dial(HttpClient client, Pool.Key key) {
    Origin origin = key.origin();
    Promise<StreamHandle> plain;
    try {
      plain =
          client.proxy != null && client.proxy.isFor(origin)
              ? client.proxy.tunnelTo(origin, client)
              : TcpSocket.connect(client.loop, origin.host(), origin.port())
                  .then(socket -> socket.setNoDelay(true));
    } catch (CancellationException loopIsClosing) {
      return Promise.reject(client.loop, loopIsClosing);
    }
    if (!origin.secure()) {
      return plain;
    }
    return plain.thenCompose(
        socket -> {
          TlsContext given = client.tls != null ? client.tls : TlsContext.defaultClient();
          TlsContext context =
              key.allowsHttp2() ? given.orApplicationProtocols("h2", "http/1.1") : given;
          return TlsSocket.connect(socket, context, origin.host(), origin.port());
        });
  }
}
