package dev.gyre.http;

import static dev.gyre.http.Scenario.codeOf;
import static dev.gyre.http.Scenario.failureOf;
import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.tls.Certificates;
import dev.gyre.http.tls.TlsException;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.Connections;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpClientTest {
  private static final Handler ECHO = request -> Reply.when(request.text().then(Response::text));
  private static final String OK = "HTTP/1.1 200 OK\r\n";
  private static final String DONE = OK + "Content-Length: 4\r\n\r\ndone";
  private static final Duration BRIEF = Duration.ofMillis(30);

  @LoopTest
  void writesRequestsAndReadsEachKindOfBody(EventLoop loop) {
    List<String> replies =
        List.of(
            "HTTP/1.1 103 Early Hints\r\nLink: a\r\n\r\n" + DONE,
            OK + "Transfer-Encoding: chunked\r\n\r\n2\r\ndo\r\n2\r\nne\r\n0\r\nSum: 1\r\n\r\n",
            "HTTP/1.0 200 Fine\r\n\r\ndone");
    play(
        loop,
        test -> {
          List<String> heads = new ArrayList<>();
          InetSocketAddress server =
              test.scripted(
                  peer -> {
                    for (String reply : replies) {
                      heads.add(peer.head());
                      peer.send(reply);
                    }
                    peer.socket.end();
                  });
          HttpClient client = test.client();
          ClientRequest request =
              ClientRequest.get(uri(server, "/\u00e9?q#not")).withHeader("x-A", "b");
          List<ClientResponse> responses = new ArrayList<>();
          for (int i = 0; i < replies.size(); i++) {
            responses.add(client.send(request).await());
            assertThat(responses.getLast().text().await()).isEqualTo("done");
          }

          assertThat(heads)
              .containsOnly(
                  "GET /%C3%A9?q HTTP/1.1\r\nHost: 127.0.0.1:"
                      + server.getPort()
                      + "\r\nx-A: b\r\n\r\n");
          assertThat(responses.get(1).trailers()).isEqualTo(Headers.of("Sum", "1"));
          assertThat(responses.get(2).reason()).isEqualTo("Fine");
          assertThat(responses.get(2).version()).isEqualTo(HttpVersion.HTTP_1_0);
        });
  }

  @LoopTest
  void sendsEachKindOfBody(EventLoop loop, @TempDir Path folder) throws IOException {
    String large = "x".repeat(200_000);
    Path file = Files.writeString(folder.resolve("upload"), large);
    play(
        loop,
        test -> {
          URI echo = uri(test.server(ECHO), "/");
          HttpClient client = test.client();
          for (Body body :
              List.of(Body.of(large), Body.file(file), Body.stream(Pieces.of(loop, "", large)))) {
            ClientRequest request =
                ClientRequest.post(echo, body).withHeader("Expect", "100-continue");
            assertThat(client.send(request).await().text().await()).isEqualTo(large);
          }

          assertThat(
                  failureOf(
                      client.send(ClientRequest.post(echo, Body.file(folder.resolve("absent"))))))
              .hasMessageContaining("ENOENT");
          assertThat(client.send(ClientRequest.of("HEAD", echo)).await().text().await()).isEmpty();
        });
  }

  @LoopTest
  void withholdsABodyThatTheServerDoesNotWant(EventLoop loop) {
    play(
        loop,
        test -> {
          Pieces source = Pieces.of(loop, "unwanted");
          ClientRequest request =
              ClientRequest.post(uri(test.server(_ -> Response.of(403)), "/"), Body.stream(source))
                  .withHeader("Expect", "100-continue");

          assertThat(test.client().send(request).await().status()).isEqualTo(403);
          source.closed().await();
          assertThat(source.reads).isZero();
        });
  }

  @LoopTest
  void sharesAFewConnectionsAmongManyRequests(EventLoop loop) {
    play(
        loop,
        test -> {
          Set<StreamHandle> connections = new LinkedHashSet<>();
          HttpServer server =
              test.server(
                  request -> {
                    connections.add(request.connection());
                    return Response.text(request.path());
                  });
          HttpClient client = test.client().setMaxConnections(3).setMaxWaiting(17);
          List<String> paths = IntStream.range(0, 20).mapToObj(i -> "/" + i).toList();
          List<Promise<String>> texts =
              paths.stream()
                  .map(path -> client.get(uri(server, path)).thenCompose(ClientResponse::text))
                  .toList();

          assertThat(codeOf(client.get(uri(server, "/")))).isEqualTo("ERR_HTTP_QUEUE_FULL");
          assertThat(Promise.all(loop, texts).await()).isEqualTo(paths);
          assertThat(connections).hasSize(3);
        });
  }

  @LoopTest
  void retiresAConnectionBeforeTheServerWould(EventLoop loop) {
    play(
        loop,
        test -> {
          Deferred<Duration> idleFor = new Deferred<>(loop);
          InetSocketAddress server =
              test.scripted(
                  peer -> {
                    peer.head();
                    Duration start = loop.now();
                    peer.send(OK + "Keep-Alive: max=9, timeout=2\r\nContent-Length: 0\r\n\r\n")
                        .rest();
                    idleFor.resolve(loop.now().minus(start));
                  });
          // With this, only the server's header can end the connection while the test runs.
          test.client().setKeepAliveTimeout(Duration.ofDays(1)).get(uri(server, "/")).await();

          assertThat(idleFor.promise().await())
              .isBetween(Duration.ofSeconds(1), Duration.ofHours(1));
        });
  }

  @LoopTest
  void letsTheLoopEndWhileConnectionsAreIdle(EventLoop loop) {
    HttpClient client = HttpClient.create(loop).setKeepAliveTimeout(Duration.ofDays(1));
    List<StreamHandle> accepted = new ArrayList<>();
    var server =
        Connections.listen(
            loop,
            socket -> {
              StringBuilder head = new StringBuilder();
              socket.onData(
                  data -> {
                    if (head.append(UTF_8.decode(data)).toString().endsWith("\r\n\r\n")) {
                      socket.write(DONE);
                    }
                  });
              accepted.add(socket);
              socket.unref();
            });
    server.unref();
    Promise<String> text = client.get(uri(server.address(), "/")).thenCompose(ClientResponse::text);
    loop.run();

    assertThat(text).hasToString("Promise[FULFILLED: done]");
    assertThat(loop.handles()).hasSize(3);
    client.close();
    server.close();
    accepted.forEach(StreamHandle::close);
  }

  @LoopTest
  void repeatsOnlyAHarmlessRequestThatAReusedConnectionLost(EventLoop loop) {
    play(
        loop,
        test -> {
          URI server =
              uri(
                  test.scripted(
                      peer -> {
                        peer.head();
                        if (peer.send(DONE).socket.read().recover(_ -> null).await() != null) {
                          peer.socket.end();
                        }
                      }),
                  "/");
          HttpClient client = test.client();
          client.get(server).await().text().await();

          assertThat(client.get(server).await().text().await()).isEqualTo("done");
          assertThat(codeOf(client.send(ClientRequest.of("POST", server)))).isEqualTo("ECONNRESET");
        });
  }

  @LoopTest
  void namesWhatIsWrongWithAResponse(EventLoop loop) {
    List<List<String>> cases =
        List.of(
            List.of("", "ECONNRESET"),
            List.of("SSH-2.0\r\n", "HPE_INVALID_CONSTANT"),
            List.of("HTTP/1.1 101 Unasked\r\n\r\n", "HPE_INVALID_STATUS"),
            List.of(OK + "A: " + "b".repeat(17_000), "HPE_HEADER_OVERFLOW"),
            List.of(OK + "Content-Length: 5\r\n\r\nhalf", "ECONNRESET"),
            List.of(OK + "Transfer-Encoding: chunked\r\n\r\nzz", "HPE_INVALID_CHUNK_SIZE"),
            List.of(OK + "\r\nmore than ten bytes", "ERR_HTTP_BODY_TOO_LARGE"));
    play(
        loop,
        test -> {
          HttpClient client = test.client().setMaxBodySize(10);
          for (List<String> bad : cases) {
            InetSocketAddress server =
                test.scripted(
                    peer -> {
                      peer.head();
                      peer.send(bad.getFirst()).socket.end();
                    });

            assertThat(codeOf(client.get(uri(server, "/")).thenCompose(ClientResponse::text)))
                .isEqualTo(bad.getLast());
          }
        });
  }

  @LoopTest
  void givesUpOnASilentServer(EventLoop loop) {
    play(
        loop,
        test -> {
          InetSocketAddress silent = test.scripted(_ -> {});
          URI stalling =
              uri(test.server(_ -> Response.of(200).withBody(Body.writtenBy(_ -> {}))), "/");
          URI secure = URI.create("https://127.0.0.1:" + silent.getPort());
          Body endless = Body.stream(Pieces.endless(loop));
          HttpClient impatient = test.client().setStallTimeout(BRIEF);

          assertThat(codeOf(test.client().setConnectTimeout(BRIEF).get(secure)))
              .isEqualTo("ERR_HTTP_CONNECT_TIMEOUT");
          assertThat(codeOf(test.client().setResponseTimeout(BRIEF).get(uri(silent, "/"))))
              .isEqualTo("ERR_HTTP_RESPONSE_TIMEOUT");
          assertThat(codeOf(impatient.get(stalling).await().text()))
              .isEqualTo("ERR_HTTP_STALL_TIMEOUT");
          assertThat(codeOf(impatient.send(ClientRequest.post(uri(silent, "/"), endless))))
              .isEqualTo("ERR_HTTP_STALL_TIMEOUT");
        });
  }

  @LoopTest
  void cancelsARequestWhereverItIs(EventLoop loop) {
    play(
        loop,
        test -> {
          Deferred<Wire> asked = new Deferred<>(loop);
          URI server = uri(test.scripted(asked::resolve), "/");
          HttpClient client = test.client().setMaxConnections(1);
          Promise<ClientResponse> inFlight = client.get(server);
          Pieces unsent = Pieces.of(loop);
          Promise<ClientResponse> waiting =
              client.send(ClientRequest.post(server, Body.stream(unsent)));
          Wire peer = asked.promise().await();
          peer.head();

          assertThat(waiting.cancel()).isTrue();
          assertThat(inFlight.cancel()).isTrue();
          assertThat(client.get(server).cancel()).as("while it connects").isTrue();
          unsent.closed().await();
          assertThat(peer.rest()).isEmpty();
        });
  }

  @LoopTest
  void dropsTheConnectionOfABodyThatIsClosed(EventLoop loop) {
    play(
        loop,
        test -> {
          Pieces endless = Pieces.endless(loop);
          HttpServer server = test.server(_ -> Response.of(200).withBody(Body.stream(endless)));
          ClientResponse response = test.client().get(uri(server, "/")).await();
          response.body().read().await();
          response.body().close();

          endless.closed().await();
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void rejectsWhatIsInFlightWhenItIsClosed(EventLoop loop) {
    play(
        loop,
        test -> {
          URI silent = uri(test.scripted(_ -> {}), "/");
          HttpClient client = test.client().setMaxConnections(1);
          var outcomes = Promise.allSettled(loop, List.of(client.get(silent), client.get(silent)));
          client.close();

          assertThat(outcomes.await())
              .allSatisfy(outcome -> assertThat(outcome.toString()).contains("Cancellation"));
          assertThatThrownBy(() -> client.get(silent)).hasMessageContaining("closed");
        });
  }

  @LoopTest
  void tunnelsThroughAProxy(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer proxy =
              test.server(
                  request ->
                      Response.tunnel(stream -> stream.pipe(stream))
                          .withHeader("To", request.target()));
          ClientResponse response =
              test.client()
                  .send(ClientRequest.of("CONNECT", uri(proxy, "")).withTarget("a:1"))
                  .await();

          assertThat(response.headers().get("to")).contains("a:1");
          assertThat(test.wire(response.upgraded()).send("through").until("through"))
              .isEqualTo("through");
        });
  }

  @LoopTest
  void verifiesAnHttpsServer(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO).setTls(Certificates.server());
          String large = "x".repeat(300_000);
          ClientRequest request =
              ClientRequest.post(
                  URI.create("https://127.0.0.1:" + server.address().getPort()), Body.of(large));
          HttpClient trusting = test.client().setTls(Certificates.client());

          assertThat(failureOf(test.client().send(request))).isInstanceOf(TlsException.class);
          assertThat(trusting.send(request).await().text().await()).isEqualTo(large);
          assertThat(trusting.send(request).await().text().await()).isEqualTo(large);
        });
  }

  @Test
  void findsTheOriginOfAUri() {
    assertThat(Origin.of(URI.create("HTTPS://My_Service:443/a"))).hasToString("https://my_service");
    assertThat(Origin.of(URI.create("http://[::1]:81"))).isEqualTo(new Origin(false, "::1", 81));
    for (String bad : List.of("ftp://a/", "/a", "http:///a", "http://u:p@a/", "http://a:70000/")) {
      assertThatThrownBy(() -> ClientRequest.get(URI.create(bad)))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
