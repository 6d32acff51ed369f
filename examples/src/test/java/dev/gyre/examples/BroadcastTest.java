package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.http.websocket.Message;
import dev.gyre.http.websocket.WebSocket;
import dev.gyre.http.websocket.WebSocketOptions;
import dev.gyre.loop.EventLoop;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BroadcastTest {
  @Test
  void everyMemberHearsAMessageAndOtherSitesAreKeptOut() {
    List<Message> heard = new ArrayList<>();
    try (var loop = EventLoop.create()) {
      HttpServer server = Broadcast.listen(loop, 0);
      HttpClient client = HttpClient.create(loop);
      URI room = URI.create("ws://127.0.0.1:" + server.address().getPort() + "/room");
      var foreign = WebSocketOptions.defaults().withHeader("Origin", "http://other.example");
      loop.async(
          () -> {
            assertThatThrownBy(WebSocket.connect(client, room, foreign)::await)
                .hasMessageContaining("403");
            try (var first = WebSocket.connect(client, room).await();
                var second = WebSocket.connect(client, room).await()) {
              second.write("héllo");
              heard.add(first.receive().await());
              heard.add(second.receive().await());
            }
            server.close();
          });
      loop.run();
    }
    assertThat(heard).containsExactly(new Message.Text("héllo"), new Message.Text("héllo"));
  }
}
