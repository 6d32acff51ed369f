package dev.gyre.examples;

import dev.gyre.http.HttpServer;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.http.websocket.Message;
import dev.gyre.http.websocket.WebSocket;
import dev.gyre.http.websocket.WebSocketOptions;
import dev.gyre.loop.EventLoop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.Set;

/** A chat room on WebSocket: run {@code bin/example Broadcast 8080}, and open two browser tabs. */
final class Broadcast {
  private static final String PAGE =
      """
      <!doctype html>
      <title>Broadcast</title>
      <input aria-label="Message" onchange="socket.send(value); value = ''" autofocus>
      <pre id="log"></pre>
      <script>
        const socket = new WebSocket(`ws://${location.host}/room`);
        socket.onmessage = ({ data }) => log.append(data, '\\n');
      </script>
      """;

  private static final WebSocketOptions OPTIONS =
      WebSocketOptions.defaults().withMaxMessageSize(4096);

  /** One member who does not read must not hold up the room, nor fill its memory. */
  private static final int MAX_UNSENT = 1 << 20;

  private final Set<WebSocket> members = new LinkedHashSet<>();

  static void main(String[] args) {
    try (var loop = EventLoop.create()) {
      var server = listen(loop, args.length > 0 ? Integer.parseInt(args[0]) : 8080);
      IO.println("Open http://127.0.0.1:" + server.address().getPort());
      loop.run();
    }
  }

  static HttpServer listen(EventLoop loop, int port) {
    return HttpServer.create(loop, new Broadcast()::answer)
        .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
  }

  private Response answer(Request request) {
    if (!request.path().equals("/room")) {
      return Response.html(PAGE);
    }
    String ownPage = "http://" + request.headers().get("Host").orElse("");
    if (!request.headers().get("Origin").orElse(ownPage).equals(ownPage)) {
      return Response.text("Pages of other sites may not join\n").withStatus(403);
    }
    return WebSocket.accept(request, OPTIONS, this::join);
  }

  private void join(WebSocket member) {
    members.add(member);
    member.onMessage(this::relay).onClose(_ -> members.remove(member));
  }

  private void relay(Message message) {
    for (WebSocket member : members) {
      if (member.bufferedBytes() > MAX_UNSENT) {
        member.terminate();
      } else {
        member.write(message);
      }
    }
  }
}
