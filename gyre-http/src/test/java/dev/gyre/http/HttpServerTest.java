package dev.gyre.http;

import static dev.gyre.http.Scenario.failureOf;
import static dev.gyre.http.Scenario.play;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** What a server does for well-behaved clients. */
class HttpServerTest {
  private static final Handler PATH = request -> Response.text(request.path());
  private static final Handler ECHO =
      Handler.async(request -> Response.text(request.text().await()));
  private static final String POST = "POST / HTTP/1.1\r\nHost: test\r\n";

  @LoopTest
  void answersRequestsOnOneConnection(EventLoop loop) {
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(PATH));

          assertThat(client.get("/a?b").until("/a"))
              .matches(
                  String.join(
                      "\r\n",
                      "HTTP/1.1 200 OK",
                      "Content-Type: text/plain; charset=utf-8",
                      "Content-Length: 2",
                      "Date: \\w{3}, \\d\\d \\w{3} \\d{4} \\d\\d:\\d\\d:\\d\\d GMT",
                      "Connection: keep-alive",
                      "Keep-Alive: timeout=5",
                      "",
                      "/a"));
          assertThat(client.get("/again").until("/again")).startsWith("HTTP/1.1 200");
        });
  }

  @LoopTest
  void showsARequestAsItWasSent(EventLoop loop) {
    play(
        loop,
        test -> {
          List<Request> seen = new ArrayList<>();
          HttpServer server = test.server(request -> Response.of(seen.add(request) ? 204 : 500));
          String head =
              test.connect(server)
                  .send("PUT http://other/a%20b?q=/ HTTP/1.1\r\nhOST: h\r\nX: 1, 2\r\nx: 3\r\n\r\n")
                  .head();

          Request request = seen.getFirst();
          assertThat(head).startsWith("HTTP/1.1 204").doesNotContain("Content-Length");
          assertThat(List.of(request.method(), request.path())).containsExactly("PUT", "/a%20b");
          assertThat(request.query()).contains("q=/");
          assertThat(request.headers()).hasToString("hOST: h\nX: 1, 2\nx: 3");
          assertThat(request.headers().tokens("X")).containsExactly("1", "2", "3");
        });
  }

  @LoopTest
  void answersPipelinedRequestsInOrder(EventLoop loop) {
    play(
        loop,
        test -> {
          Handler slowFirst =
              request ->
                  request.path().equals("/slow")
                      ? Reply.when(
                          loop.delay(Duration.ofMillis(5)).then(_ -> Response.text("<slow>")))
                      : Response.text("<" + request.path() + ">");
          Wire client = test.connect(test.server(slowFirst));
          client.get("/1").get("/slow").get("/2").get("/slow").get("/3").socket.end();

          assertThat(client.rest()).containsSubsequence("</1>", "<slow>", "</2>", "<slow>", "</3>");
        });
  }

  @LoopTest
  void speaksToHttp10Clients(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      request.path().equals("/stream")
                          ? Response.of(200).withBody(Body.stream(Pieces.of(loop, "a", "b")))
                          : Response.text("fixed"));
          Wire staying =
              test.connect(server).send("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");

          assertThat(staying.until("fixed")).contains("Connection: keep-alive");
          assertThat(staying.send("GET /stream HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").rest())
              .endsWith("Connection: close\r\n\r\nab")
              .doesNotContain("chunked");
          assertThat(test.connect(server).send("GET / HTTP/1.0\r\n\r\n").rest()).endsWith("fixed");
        });
  }

  @LoopTest
  void streamsChunksAndTrailersBothWays(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      Response.of(200)
                          .withBody(Body.stream(request.body()).withTrailers(request::trailers)));
          Wire client = test.connect(server).send(POST + "Transfer-Encoding: chunked\r\n\r\n");

          assertThat(client.head()).contains("Transfer-Encoding: chunked");
          assertThat(client.send("1\r\na\r\n").until("a\r\n")).isEqualTo("1\r\na\r\n");
          assertThat(client.send("0\r\nSum: 7\r\n\r\n").head()).isEqualTo("0\r\nSum: 7\r\n\r\n");
        });
  }

  @LoopTest
  void letsAWriterPushEvents(EventLoop loop) {
    play(
        loop,
        test -> {
          Deferred<ByteSink> events = new Deferred<>(loop);
          Wire client =
              test.connect(
                  test.server(_ -> Response.of(200).withBody(Body.writtenBy(events::resolve))));
          client.get("/").head();
          ByteSink sink = events.promise().await();
          sink.send(UTF_8.encode("")).await();
          sink.send(UTF_8.encode("data: 1")).await();
          sink.finish().await();

          assertThat(client.until("0\r\n\r\n")).isEqualTo("7\r\ndata: 1\r\n0\r\n\r\n");
        });
  }

  @LoopTest
  void describesTheBodyToHeadAndSendsNone(EventLoop loop) {
    play(
        loop,
        test -> {
          Pieces source = Pieces.of(loop, "unsent");
          HttpServer server =
              test.server(
                  request ->
                      switch (request.path()) {
                        case "/stream" -> Response.of(200).withBody(Body.stream(source));
                        case "/declared" -> Response.of(200).withHeader("Content-Length", "99");
                        default -> Response.text("12345");
                      });
          Wire client = test.connect(server);
          for (String path : List.of("/", "/stream", "/declared")) {
            client.send("HEAD " + path + " HTTP/1.1\r\nHost: test\r\n\r\n");
          }

          assertThat(client.head()).contains("Content-Length: 5");
          assertThat(client.head()).startsWith("HTTP/1.1 200").contains("chunked");
          assertThat(client.head()).startsWith("HTTP/1.1 200").contains("Content-Length: 99");
          assertThat(source.reads).isZero();
          source.closed().await();
        });
  }

  @LoopTest
  void doesNotLetHeadersContradictTheBody(EventLoop loop) {
    play(
        loop,
        test -> {
          Response lying =
              Response.text("four")
                  .withHeader("Content-Length", "1")
                  .withHeader("Transfer-Encoding", "chunked");

          assertThat(test.connect(test.server(_ -> lying)).get("/").until("four"))
              .containsOnlyOnce("Content-Length")
              .contains("Content-Length: 4")
              .doesNotContain("chunked");
        });
  }

  @LoopTest
  void asksForABodyOnlyWhenItIsRead(EventLoop loop) {
    play(
        loop,
        test -> {
          String asking = POST + "Expect: 100-continue\r\nContent-Length: 2\r\n\r\n";
          Wire welcome = test.connect(test.server(ECHO)).send(asking);
          Wire refused = test.connect(test.server(_ -> Response.of(403))).send(asking);

          assertThat(welcome.head()).isEqualTo("HTTP/1.1 100 Continue\r\n\r\n");
          assertThat(welcome.send("hi").until("\r\n\r\nhi")).contains("keep-alive");
          assertThat(refused.rest()).startsWith("HTTP/1.1 403").contains("Connection: close");
        });
  }

  @LoopTest
  void skipsABodyThatNothingReads(EventLoop loop) {
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(PATH));
          client.send(POST + "Content-Length: 300000\r\n\r\n" + "x".repeat(300_000)).get("/next");

          assertThat(client.until("/next")).containsSubsequence("HTTP/1.1 200", "HTTP/1.1 200");
        });
  }

  @LoopTest
  void letsAHandlerReadOnAfterItHasAnswered(EventLoop loop) {
    play(
        loop,
        test -> {
          List<Promise<String>> bodies = new ArrayList<>();
          HttpServer server =
              test.server(request -> Response.of(bodies.add(request.text()) ? 202 : 500));
          Wire client =
              test.connect(server).send(POST + "Connection: close\r\nContent-Length: 4\r\n\r\nla");

          assertThat(client.head()).startsWith("HTTP/1.1 202");
          assertThat(client.send("te").rest()).isEmpty();
          assertThat(bodies.getFirst().await()).isEqualTo("late");
        });
  }

  @LoopTest
  void turnsEveryFailureOfAHandlerInto500(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      switch (request.path()) {
                        case "/checked" -> throw new IOException("secret");
                        case "/error" -> throw new StackOverflowError("secret");
                        case "/rejected" ->
                            Reply.when(Promise.reject(loop, new IOException("secret")));
                        case "/injected" ->
                            Response.of(302).withHeader("Location", "/\r\nX: secret");
                        case "/length" -> Response.of(200).withHeader("Content-Length", "secret");
                        default -> null;
                      });
          Wire client = test.connect(server);
          for (String path :
              List.of("/checked", "/error", "/rejected", "/injected", "/length", "/")) {
            assertThat(client.get(path).until("\r\n\r\nInternal Server Error"))
                .startsWith("HTTP/1.1 500")
                .doesNotContain("secret");
          }

          assertThat(test.handlerErrors).hasSize(6);
        });
  }

  @LoopTest
  void cutsOffABodyThatIsNotAsLongAsAnnounced(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      Response.of(200).withBody(Body.stream(Pieces.of(loop, request.path()), 4)));

          assertThat(test.connect(server).get("/a").rest()).endsWith("\r\n\r\n/a");
          assertThat(test.connect(server).get("/longer").rest()).endsWith("\r\n\r\n");
          assertThat(test.handlerErrors)
              .extracting(Throwable::getMessage)
              .containsExactly(
                  "The body has only 2 of the 4 bytes that were announced",
                  "The body has more than the 4 bytes that were announced");
        });
  }

  @LoopTest
  void tellsAHandlerThatItsClientHasGone(EventLoop loop) {
    play(
        loop,
        test -> {
          Deferred<Request> arrived = new Deferred<>(loop);
          Deferred<Response> late = new Deferred<>(loop);
          Deferred<Void> aborted = new Deferred<>(loop);
          HttpServer server =
              test.server(
                  request -> {
                    request.onAbort(() -> aborted.resolve(null));
                    arrived.resolve(request);
                    return Reply.when(late.promise());
                  });
          Wire client = test.connect(server).send(POST + "Content-Length: 9\r\n\r\nhalf");
          Promise<String> body = arrived.promise().await().text();
          client.socket.close();

          assertThat(failureOf(body)).isInstanceOf(HttpException.class);
          aborted.promise().await();
          Pieces unsent = Pieces.of(loop, "late");
          late.resolve(Response.of(200).withBody(Body.stream(unsent)));
          unsent.closed().await();
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void sendsFiles(EventLoop loop, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a#b.html"), "<p>".repeat(50_000) + "end");
    Files.createFile(folder.resolve("empty"));
    play(
        loop,
        test -> {
          Wire client =
              test.connect(
                  test.server(request -> Response.file(folder.resolve("." + request.path()))));

          assertThat(client.get("/a#b.html").head())
              .contains("Content-Type: text/html", "Content-Length: 150003");
          assertThat(client.until("end")).hasSize(150_003);
          assertThat(client.get("/empty").until("0\r\n\r\n")).contains("application/octet-stream");
          assertThat(client.get("/absent").until("\r\n\r\nNot Found")).contains("HTTP/1.1 404");
          assertThat(client.get("/").until("\r\n\r\nNot Found")).startsWith("HTTP/1.1 404");
        });
  }

  @LoopTest
  void handsAConnectionOverWithItsEarlyBytes(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      request.method().equals("CONNECT")
                          ? Reply.when(
                              loop.delay(Duration.ofMillis(1))
                                  .then(_ -> Response.tunnel(stream -> stream.pipe(stream))))
                          : Response.upgrade("echo", stream -> stream.pipe(stream)));
          Wire upgraded =
              test.connect(server).send(POST + "Connection: upgrade\r\nUpgrade: echo\r\n\r\nearly");
          Wire tunnel = test.connect(server).send("CONNECT a:1 HTTP/1.1\r\nHost: a:1\r\n\r\nearly");
          assertThat(upgraded.head()).startsWith("HTTP/1.1 101").contains("Upgrade: echo");
          assertThat(tunnel.head()).startsWith("HTTP/1.1 200").doesNotContain("Content-Length");
          assertThat(test.connect(server).get("/").head()).startsWith("HTTP/1.1 426");
          server.close();

          for (Wire client : List.of(upgraded, tunnel)) {
            client.send(" late").socket.end();
            assertThat(client.rest()).isEqualTo("early late");
          }
        });
  }

  @LoopTest
  void goesOnWithHttpWhenAnUpgradeIsDeclined(EventLoop loop) {
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(PATH));
          client.send(POST + "Connection: upgrade\r\nUpgrade: h2c\r\n\r\n").head();

          assertThat(client.get("/next").until("/next")).contains("HTTP/1.1 200");
        });
  }

  @LoopTest
  void shutsDownAfterTheRequestsThatHaveCome(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO);
          Wire idle = test.connect(server);
          Wire busy = test.connect(server);
          idle.get("/").head();
          busy.send(POST + "Expect: 100-continue\r\nContent-Length: 4\r\n\r\n").head();
          Promise<Void> done = server.shutdown();

          assertThat(idle.rest()).isEmpty();
          assertThat(done.isPending()).isTrue();
          assertThat(busy.send("last").rest()).endsWith("Connection: close\r\n\r\nlast");
          busy.socket.close();
          done.await();
        });
  }

  @LoopTest
  void closesWhatOutlastsAShutdown(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(_ -> Response.of(200).withBody(Body.writtenBy(_ -> {})))
                  .setShutdownTimeout(Duration.ofMillis(5));
          Wire client = test.connect(server);
          client.get("/").head();
          server.shutdown().await();

          assertThat(client.rest()).isEmpty();
        });
  }
}
