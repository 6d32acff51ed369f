package dev.gyre.bench;

import io.helidon.http.Header;
import io.helidon.http.HeaderValues;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.ServerResponse;
import java.nio.charset.StandardCharsets;

/**
 * Hello, World! on Helidon, which gives each connection a virtual thread. It has no loop, so in
 * place of awaiting an immediate the handler yields once.
 */
final class HelidonHello {
  private static final byte[] BODY = Greeting.BODY.getBytes(StandardCharsets.UTF_8);
  private static final Header TEXT = HeaderValues.createCached("Content-Type", Greeting.TYPE);
  private static final Header KEEP_ALIVE =
      HeaderValues.createCached("Keep-Alive", Greeting.KEEP_ALIVE);

  private HelidonHello() {}

  static void main(String[] args) {
    WebServer.builder()
        .host("127.0.0.1")
        .port(Integer.parseInt(args[0]))
        .routing(routes -> routes.get("/", (_, response) -> greet(response)))
        .build()
        .start();
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private static void greet(ServerResponse response) {
    Thread.yield();
    response.header(TEXT).header(KEEP_ALIVE).send(BODY);
  }
}
