package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.Body;
import dev.gyre.http.ClientRequest;
import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.loop.EventLoop;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class NotesTest {
  @Test
  void keepsANoteThatFits() {
    List<String> answers = new ArrayList<>();
    try (var loop = EventLoop.create()) {
      HttpServer server = Notes.listen(loop, 0);
      URI uri = URI.create("http://127.0.0.1:" + server.address().getPort() + "/today");
      ClientRequest get = ClientRequest.get(uri);
      ClientRequest put = ClientRequest.of("PUT", uri).withBody(Body.of("café"));
      loop.async(
          () -> {
            try (server;
                var client = HttpClient.create(loop)) {
              for (var request : List.of(get, put, put.withBody(Body.of("x".repeat(5000))), get)) {
                var response = client.send(request).await();
                answers.add(response.status() + " " + response.text().await());
              }
            }
          });
      loop.run();
    }

    assertThat(answers).containsExactly("404 ", "201 ", "413 Content Too Large", "200 café");
  }
}
