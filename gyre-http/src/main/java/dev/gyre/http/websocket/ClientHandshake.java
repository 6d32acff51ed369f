package dev.gyre.http.websocket;

import dev.gyre.http.ClientRequest;
import dev.gyre.http.ClientResponse;
import dev.gyre.http.Headers;
import dev.gyre.http.HttpClient;
import dev.gyre.http.websocket.wire.Handshake;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a server to open a WebSocket, and checks its answer. */
final class ClientHandshake {
  private final WebSocketOptions options;
  private final String key;

  ClientHandshake(WebSocketOptions options) {
    this.options = options;
    key = Handshake.newKey();
  }

  Promise<WebSocket> perform(HttpClient client, URI uri) {
    ClientRequest request =
        ClientRequest.get(asHttp(uri))
            .withHeader("Connection", "Upgrade")
            .withHeader("Upgrade", Handshake.UPGRADE_TOKEN)
            .withHeader(Handshake.VERSION, Handshake.SUPPORTED_VERSION)
            .withHeader(Handshake.KEY, key);
    if (!options.protocols.isEmpty()) {
      request = request.withHeader(Handshake.PROTOCOL, String.join(", ", options.protocols));
    }
    for (Map.Entry<String, String> header : options.headers) {
      request = request.plusHeader(header.getKey(), header.getValue());
    }
    return client.send(request).then(this::open);
  }

  private WebSocket open(ClientResponse response) {
    int status = response.status();
    if (status != 101) {
      response.body().close();
      throw new HandshakeException(status, "the server answered with status " + status);
    }
    StreamHandle stream = response.upgraded();
    String problem = problemWith(response.headers());
    if (problem != null) {
      stream.close();
      throw new HandshakeException(status, problem);
    }
    String protocol = response.headers().get(Handshake.PROTOCOL).orElse(null);
    return new WebSocket(stream, Role.CLIENT, options, protocol);
  }

  private @Nullable String problemWith(Headers headers) {
    List<String> upgrades = headers.all("Upgrade");
    if (upgrades.size() != 1
        || !upgrades.getFirst().equalsIgnoreCase(Handshake.UPGRADE_TOKEN)
        || !headers.hasToken("Connection", "Upgrade")) {
      return "the server did not upgrade to WebSocket";
    }
    if (!headers.all(Handshake.ACCEPT).equals(List.of(Handshake.proofOf(key)))) {
      return Handshake.ACCEPT + " does not match the key";
    }
    if (!headers.tokens(Handshake.EXTENSIONS).isEmpty()) {
      return "the server chose an extension that was not offered";
    }
    List<String> chosen = headers.all(Handshake.PROTOCOL);
    if (chosen.size() > 1 || !options.protocols.containsAll(chosen)) {
      return "the server chose a subprotocol that was not offered";
    }
    return null;
  }

  private static URI asHttp(URI uri) {
    String scheme = uri.getScheme();
    boolean secure = "wss".equalsIgnoreCase(scheme);
    if (!(secure || "ws".equalsIgnoreCase(scheme)) || uri.getRawFragment() != null) {
      throw new IllegalArgumentException("Not a ws or wss URI without a fragment: " + uri);
    }
    return URI.create((secure ? "https:" : "http:") + uri.getRawSchemeSpecificPart());
  }
}
