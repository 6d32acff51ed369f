package dev.gyre.node.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.http.HttpServer;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.http.websocket.Message;
import dev.gyre.http.websocket.WebSocket;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.DebugPort;
import dev.gyre.node.env.InspectOptions;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a DevTools client finds the program and talks to it. It has a loop and a thread of its own,
 * so that it answers while the program is paused. It ends with the JVM.
 */
public final class InspectorServer {
  /** A page could point a name of its own at this machine, and then read the secret address. */
  private static final Pattern SAFE_HOST =
      Pattern.compile("(?i)(localhost|[0-9]{1,3}(\\.[0-9]{1,3}){3}|\\[[0-9a-f:.]+])(:[0-9]+)?");

  /** A client that is this far behind is dropped. */
  private static final long MOST_UNSENT_BYTES = 256L << 20;

  private final String id = UUID.randomUUID().toString();
  private final DebugPort port;
  private volatile String url = "";
  private @Nullable WebSocket client;

  private InspectorServer(EventLoop loop, DebugPort.Start start) {
    port = new DebugPort(start, message -> loop.execute(() -> send(message)));
  }

  /** Says where it listens. As in Node, it gives null and says why if it cannot. */
  public static @Nullable InspectorServer start(InspectOptions options) {
    CompletableFuture<InspectorServer> started = new CompletableFuture<>();
    Thread.ofPlatform()
        .name("gyre-inspector")
        .daemon()
        .uncaughtExceptionHandler((_, failure) -> started.completeExceptionally(failure))
        .start(() -> serve(options, started));
    try {
      InspectorServer server = started.join();
      System.err.println("Debugger listening on " + server.url);
      System.err.println("For help, see: https://nodejs.org/en/docs/inspector");
      return server;
    } catch (CompletionException failed) {
      String reason = requireNonNullElse(failed.getCause(), failed).getMessage();
      System.err.println(
          "Starting inspector on " + options.authority(options.port()) + " failed: " + reason);
      return null;
    }
  }

  public DebugPort port() {
    return port;
  }

  public String url() {
    return url;
  }

  private static void serve(InspectOptions options, CompletableFuture<InspectorServer> started) {
    DebugPort.Start start =
        options.pauses()
            ? DebugPort.Start.PAUSED
            : options.waits() ? DebugPort.Start.WITH_CLIENT : DebugPort.Start.AT_ONCE;
    try (EventLoop loop = EventLoop.builder().build()) {
      InspectorServer inspector = new InspectorServer(loop, start);
      HttpServer http = HttpServer.create(loop, inspector::answer);
      http.onError(started::completeExceptionally)
          .onListening(
              () -> {
                inspector.url =
                    "ws://" + inspector.address(options.authority(http.address().getPort()));
                started.complete(inspector);
              })
          .listen(new InetSocketAddress(options.host(), options.port()));
      loop.run();
    }
  }

  private Response answer(Request request) {
    String host = request.headers().get("host").orElse("");
    if (!SAFE_HOST.matcher(host).matches()) {
      return Response.text("The Host header must be an IP address or localhost.").withStatus(400);
    }
    return switch (request.path()) {
      case "/json", "/json/list" -> Response.json(targets(address(host)));
      case "/json/version" ->
          Response.json("{\"Browser\": \"Gyre\", \"Protocol-Version\": \"1.1\"}");
      case String path when path.equals("/" + id) ->
          client == null
              ? WebSocket.accept(request, this::attach)
              : Response.text("Another debugger is attached.").withStatus(409);
      default -> Response.of(404);
    };
  }

  private String address(String authority) {
    return authority + "/" + id;
  }

  private String targets(String address) {
    return """
        [{"description": "Gyre instance", "id": "%s", "title": "gyre[%d]", "type": "node",
          "url": "file://", "webSocketDebuggerUrl": "ws://%s", "devtoolsFrontendUrl":
          "devtools://devtools/bundled/js_app.html?experiments=true&v8only=true&ws=%s"}]
        """
        .formatted(id, ProcessHandle.current().pid(), address, address);
  }

  private void attach(WebSocket socket) {
    if (client != null) {
      socket.terminate();
      return;
    }
    client = socket;
    System.err.println("Debugger attached.");
    socket.onMessage(
        message -> {
          if (message instanceof Message.Text(String text)) {
            port.receive(text);
          }
        });
    socket.onClose(
        _ -> {
          client = null;
          port.clientLeft();
        });
  }

  private void send(String message) {
    if (client == null || !client.isOpen()) {
      return;
    }
    if (!client.write(message) && client.bufferedBytes() > MOST_UNSENT_BYTES) {
      client.terminate();
    }
  }
}
