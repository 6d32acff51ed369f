package dev.gyre.http;

import static dev.gyre.http.Scenario.play;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Clients that close, or end their side, while their handler still works. */
class LeavingClientsTest {
  private static final String GET = "GET / HTTP/1.1\r\nHost: test\r\n";
  private static final String UPGRADE = GET + "Connection: Upgrade\r\nUpgrade: echo\r\n\r\n";

  @LoopTest
  void aWaitingHandlerIsToldOnceAndItsConnectionClosedAtTheLimit(EventLoop loop) {
    play(
        loop,
        test -> {
          for (String sent : List.of(GET + "\r\n", UPGRADE, GET + "\r\n" + GET + "\r\n")) {
            List<String> log = new ArrayList<>();
            Deferred<Void> closed = new Deferred<>(loop);
            HttpServer server =
                test.server(
                    request -> {
                      request.onAbort(
                          () -> log.add("told while open: " + !request.connection().isClosed()));
                      request.connection().onClose(() -> closed.resolve(null));
                      return Reply.when(new Deferred<Response>(loop).promise());
                    });
            test.connect(server.setHalfCloseTimeout(Duration.ofMillis(10)))
                .send(sent)
                .socket
                .close();
            closed.promise().await();
            assertThat(log).containsExactly("told while open: true");
          }
        });
  }

  @LoopTest
  void responsesThatComeAfterTheEndAreStillSent(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      Reply.when(left(loop, request).then(_ -> Response.text(request.path()))));
          Wire client = test.connect(server).get("/one").get("/two");
          client.socket.end();
          assertThat(client.rest()).containsSubsequence("200 OK", "/one", "200 OK", "/two");
        });
  }

  @LoopTest
  void aLateUpgradeGetsTheEarlyBytesAndTheEnd(EventLoop loop) {
    play(
        loop,
        test -> {
          Response echo = Response.upgrade("echo", stream -> stream.pipe(stream));
          HttpServer server =
              test.server(request -> Reply.when(left(loop, request).then(_ -> echo)));
          Wire client = test.connect(server).send(UPGRADE + "early");
          client.socket.end();
          assertThat(client.head()).contains("101");
          assertThat(client.rest()).isEqualTo("early");
        });
  }

  @LoopTest
  void aStreamThatFallsSilentIsCutShort(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      Response.of(200)
                          .withBody(
                              Body.writtenBy(
                                  sink ->
                                      request.onAbort(
                                          () -> {
                                            var _ = sink.send(UTF_8.encode("last"));
                                          }))));
          Wire client = test.connect(server.setHalfCloseTimeout(Duration.ofMillis(10))).get("/");
          client.head();
          client.socket.end();
          assertThat(client.rest()).isEqualTo("4\r\nlast\r\n");
        });
  }

  private static Promise<Void> left(EventLoop loop, Request request) {
    Deferred<Void> left = new Deferred<>(loop);
    request.onAbort(() -> left.resolve(null));
    return left.promise();
  }
}
