package dev.gyre.http.websocket;

import dev.gyre.http.Headers;
import dev.gyre.http.HttpVersion;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.http.websocket.wire.Handshake;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.io.StreamHandle;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Answers a request to open a WebSocket. */
final class ServerHandshake {
  private static final Pattern BASE64_OF_16_BYTES = Pattern.compile("[A-Za-z0-9+/]{22}==");

  private ServerHandshake() {}

  static Response answer(
      Request request, WebSocketOptions options, Consumer<? super WebSocket> onOpen) {
    Headers headers = request.headers();
    if (!request.isUpgrade() || !headers.hasToken("Upgrade", Handshake.UPGRADE_TOKEN)) {
      return upgradeRequired("This address serves only WebSocket");
    }
    if (!request.method().equals("GET") || request.version() != HttpVersion.HTTP_1_1) {
      return refusal(400, "A WebSocket handshake must be a GET in HTTP/1.1");
    }
    if (!headers.all(Handshake.VERSION).equals(List.of(Handshake.SUPPORTED_VERSION))) {
      return upgradeRequired(Handshake.VERSION + " must be " + Handshake.SUPPORTED_VERSION);
    }
    List<String> keys = headers.all(Handshake.KEY);
    if (keys.size() != 1 || !BASE64_OF_16_BYTES.matcher(keys.getFirst()).matches()) {
      return refusal(400, Handshake.KEY + " must be given once, as 16 bytes in Base64");
    }

    List<String> offered = headers.tokens(Handshake.PROTOCOL);
    String protocol = options.protocols.stream().filter(offered::contains).findFirst().orElse(null);
    Consumer<StreamHandle> open =
        stream -> {
          WebSocket socket = new WebSocket(stream, Role.SERVER, options, protocol);
          request.onShutdown(
              () -> socket.close(CloseStatus.GOING_AWAY, "The server is shutting down"));
          onOpen.accept(socket);
        };
    Response response =
        Response.upgrade(Handshake.UPGRADE_TOKEN, open)
            .withHeader(Handshake.ACCEPT, Handshake.proofOf(keys.getFirst()));
    for (Map.Entry<String, String> header : options.headers) {
      response = response.plusHeader(header.getKey(), header.getValue());
    }
    return protocol == null ? response : response.withHeader(Handshake.PROTOCOL, protocol);
  }

  private static Response upgradeRequired(String why) {
    return refusal(426, why)
        .withHeader("Connection", "Upgrade")
        .withHeader("Upgrade", Handshake.UPGRADE_TOKEN)
        .withHeader(Handshake.VERSION, Handshake.SUPPORTED_VERSION);
  }

  private static Response refusal(int status, String why) {
    return Response.text(why + "\n").withStatus(status);
  }
}
