package dev.gyre.http;

import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.websocket.CloseStatus;
import dev.gyre.http.websocket.WebSocket;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What would never end by itself. */
class ShutdownTest {
  @LoopTest
  void webSocketsAreToldThatTheServerGoesAway(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(request -> WebSocket.accept(request, WebSocket::resume));
          WebSocket socket =
              WebSocket.connect(
                      test.client(), URI.create("ws://127.0.0.1:" + server.address().getPort()))
                  .await();
          socket.resume();

          server.shutdown().await();

          assertThat(socket.closed().await())
              .isEqualTo(
                  new CloseStatus(CloseStatus.GOING_AWAY, "The server is shutting down", true));
        });
  }

  @LoopTest
  void eventStreamsEndAsWholeBodies(EventLoop loop) {
    play(
        loop,
        test -> {
          List<String> heard = new ArrayList<>();
          HttpServer server =
              test.server(
                  request -> {
                    request.onAbort(() -> heard.add("abort"));
                    return Response.of(200)
                        .withHeader("Content-Type", "text/event-stream")
                        .withBody(Body.writtenBy(sink -> sink.send(UTF_8.encode("data: a\n\n"))));
                  });
          List<Promise<String>> texts =
              Stream.of(test.client(), test.client2())
                  .map(client -> client.get(uri(server, "/")).await().text())
                  .toList();

          server.shutdown().await();

          assertThat(Promise.all(loop, texts).await())
              .containsExactly("data: a\n\n", "data: a\n\n");
          assertThat(heard).hasSize(2);
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void aTunnelIsClosedWhenTheTimeIsUp(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(_ -> Response.tunnel(StreamHandle::resume))
                  .setShutdownTimeout(Duration.ofMillis(10));
          Wire wire = test.connect(server).send("CONNECT a:1 HTTP/1.1\r\nHost: a\r\n\r\n");
          wire.head();

          server.shutdown().await();

          assertThat(wire.rest()).isEmpty();
        });
  }

  @LoopTest
  void closingLeavesAnUpgradedConnectionOpenAndWaitsForItNoMore(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(_ -> Response.tunnel(stream -> stream.pipe(stream)));
          Wire wire = test.connect(server).send("CONNECT a:1 HTTP/1.1\r\nHost: a\r\n\r\n");
          wire.head();

          server.close();
          server.shutdown().await();

          assertThat(wire.send("still here").until("here")).isEqualTo("still here");
        });
  }
}
