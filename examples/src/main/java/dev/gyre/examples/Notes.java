package dev.gyre.examples;

import dev.gyre.http.HttpServer;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.loop.EventLoop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps short texts under their paths. One thread serves every client, so the map needs no lock.
 *
 * <pre>
 * bin/example Notes 8080
 * curl -X PUT -d 'buy milk' localhost:8080/today
 * curl localhost:8080/today
 * </pre>
 */
final class Notes {
  private static final int MAX_NOTES = 1000;

  private final Map<String, String> notes = new HashMap<>();

  private Notes() {}

  static void main(String[] args) {
    try (var loop = EventLoop.create()) {
      HttpServer server = listen(loop, args.length > 0 ? Integer.parseInt(args[0]) : 8080);
      server.onListening(() -> IO.println("Listening on port " + server.address().getPort()));
      loop.run();
    }
  }

  static HttpServer listen(EventLoop loop, int port) {
    return HttpServer.create(loop, new Notes()::answer)
        .setMaxBodySize(4096)
        .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
  }

  private Reply answer(Request request) {
    return switch (request.method()) {
      case "GET", "HEAD" -> find(request.path());
      case "PUT" -> Reply.when(request.text().then(text -> keep(request.path(), text)));
      default -> Response.of(405).withHeader("Allow", "GET, HEAD, PUT");
    };
  }

  private Response find(String path) {
    String note = notes.get(path);
    return note == null ? Response.of(404) : Response.text(note);
  }

  private Response keep(String path, String text) {
    if (notes.size() == MAX_NOTES && !notes.containsKey(path)) {
      return Response.of(507);
    }
    return Response.of(notes.put(path, text) == null ? 201 : 204);
  }
}
