package dev.gyre.web.testing;

import dev.gyre.http.Body;
import dev.gyre.http.ClientRequest;
import dev.gyre.http.Handler;
import dev.gyre.http.Headers;
import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.sim.Simulation;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An application on a simulated host, and a client on another. Real HTTP passes between them, in
 * the order that the simulation's seed chooses, and no real port is opened.
 *
 * {@snippet :
 * SimulatedApp.run(simulation, loop -> handler, app -> {
 *   assertEquals(200, app.get("/users/42").await().status());
 * });
 * }
 */
public final class SimulatedApp {
  /** The body of a test. It runs as an async function on the client's loop. */
  @FunctionalInterface
  public interface Script {
    void run(SimulatedApp app) throws Exception;
  }

  /** A response with all of its body, as UTF-8. */
  public record Answer(int status, Headers headers, String text) {}

  private final HttpClient client;

  private SimulatedApp(HttpClient client) {
    this.client = client;
  }

  /**
   * Serves the handler that {@code application} makes on the host {@code app}, and runs the script
   * on the host {@code client}. What the script throws, or the application leaves to become a 500,
   * is thrown from here.
   */
  @SuppressWarnings("exports") // Whoever has a simulation reads its module.
  public static void run(
      Simulation simulation, Function<EventLoop, Handler> application, Script script) {
    EventLoop serving = simulation.host("app").loop();
    EventLoop asking = simulation.host("client").loop();
    HttpServer server =
        HttpServer.create(serving, application.apply(serving))
            .onHandlerError(
                (request, thrown) -> {
                  throw new AssertionError("The application failed to answer " + request, thrown);
                })
            .listen(80);
    Promise<@Nullable Void> played =
        asking.async(
            () -> {
              try (HttpClient client = HttpClient.create(asking)) {
                script.run(new SimulatedApp(client));
              } finally {
                serving.execute(server::close);
              }
            });
    List<Throwable> failures = new ArrayList<>();
    var _ = played.then(_ -> false, failures::add);
    simulation.run();
    for (Throwable failure : failures) {
      throw failure instanceof Error error
          ? error
          : new AssertionError("The script failed", failure);
    }
  }

  /** The client, for its settings, for streams and for WebSockets. */
  public HttpClient client() {
    return client;
  }

  public URI uri(String pathAndQuery) {
    return URI.create("http://app" + pathAndQuery);
  }

  public Promise<Answer> get(String pathAndQuery) {
    return send(ClientRequest.get(uri(pathAndQuery)));
  }

  public Promise<Answer> post(String pathAndQuery, String contentType, String body) {
    return send(
        ClientRequest.post(uri(pathAndQuery), Body.of(body))
            .withHeader("Content-Type", contentType));
  }

  public Promise<Answer> send(ClientRequest request) {
    return client
        .send(request)
        .thenCompose(
            response ->
                response
                    .text()
                    .then(text -> new Answer(response.status(), response.headers(), text)));
  }
}
