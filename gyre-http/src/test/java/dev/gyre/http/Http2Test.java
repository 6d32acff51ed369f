package dev.gyre.http;

import static dev.gyre.http.Scenario.codeOf;
import static dev.gyre.http.Scenario.failureOf;
import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.tls.Certificates;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import dev.gyre.loop.io.StreamHandle;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Gyre's server and client against each other. */
class Http2Test {
  private static final String LARGE = "0123456789".repeat(150_000);
  private static final Handler ECHO =
      request ->
          Response.of(200).withBody(Body.stream(request.body()).withTrailers(request::trailers));

  /** Gives 16 KiB for each read, for ever. */
  private static final class Endless implements ByteSource {
    final Deferred<Boolean> closed;
    private final EventLoop loop;
    long given;

    Endless(EventLoop loop) {
      this.loop = loop;
      closed = new Deferred<>(loop);
    }

    @Override
    public Promise<ByteBuffer> read() {
      given += 16_384;
      return Promise.resolve(loop, ByteBuffer.allocate(16_384));
    }

    @Override
    public void close() {
      closed.resolve(true);
    }
  }

  @LoopTest
  void aHandlerSeesWhatItWouldInHttp1(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      Response.text(
                              String.join(
                                  "|",
                                  request.toString(),
                                  request.version().name(),
                                  request.headers().toString()))
                          .withHeader("Connection", "close")
                          .plusHeader("X-Long", "v".repeat(9000)));
          var request =
              ClientRequest.get(uri(server, "/a?b=c"))
                  .withHeader("Host", "site")
                  .withHeader("Connection", "keep-alive")
                  .plusHeader("Cookie", "a=1")
                  .plusHeader("Cookie", "b=2");

          ClientResponse response = test.client2().send(request).await();

          assertThat(response.text().await())
              .isEqualTo("GET /a?b=c|HTTP_2|host: site\ncookie: a=1; b=2");
          assertThat(response.headers().get("Connection")).isEmpty();
          assertThat(response.headers().get("Date")).isPresent();
          assertThat(response.headers().get("X-Long").orElseThrow()).hasSize(9000);
          ClientResponse head =
              test.client2().send(ClientRequest.of("HEAD", uri(server, "/"))).await();
          assertThat(head.bodyLength().orElseThrow()).isPositive();
          assertThat(head.text().await()).isEmpty();
        });
  }

  @LoopTest
  void largeBodiesAndTrailersGoBothWaysAtOnce(EventLoop loop) {
    play(
        loop,
        test -> {
          Body body = Body.of(LARGE).withTrailers(() -> Headers.of("Sum", "45"));
          var request =
              ClientRequest.post(uri(test.server(ECHO), "/"), body)
                  .withHeader("Expect", "100-continue");

          ClientResponse response = test.client2().send(request).await();

          assertThat(response.text().await()).isEqualTo(LARGE);
          assertThat(response.trailers().get("sum")).hasValue("45");
        });
  }

  @LoopTest
  void alpnChoosesItAndABurstSharesOneConnection(EventLoop loop) {
    play(
        loop,
        test -> {
          Set<StreamHandle> connections = new HashSet<>();
          HttpServer server =
              test.server(
                      request -> {
                        connections.add(request.connection());
                        return Response.text(request.version().name());
                      })
                  .setTls(Certificates.server());
          URI uri = URI.create("https://127.0.0.1:" + server.address().getPort());
          HttpClient client = test.client().setTls(Certificates.client());

          assertThat(burst(client, uri, 50)).containsOnly("HTTP_2");
          assertThat(connections).hasSize(1);
          assertThat(
                  burst(
                      test.client().setTls(Certificates.client()).setHttp2(HttpClient.Http2.NEVER),
                      uri,
                      1))
              .containsOnly("HTTP_1_1");
          server.setHttp2(false);
          assertThat(burst(test.client().setTls(Certificates.client()), uri, 3))
              .containsOnly("HTTP_1_1");
        });
  }

  @LoopTest
  void theClientKeepsToTheServersLimitOnStreams(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(Handler.async(request -> Response.text(request.text().await())))
                  .setMaxStreams(2);
          HttpClient client = test.client2();
          List<Promise<String>> texts = new ArrayList<>();
          for (int i = 0; i < 9; i++) {
            texts.add(
                client
                    .send(
                        ClientRequest.post(uri(server, "/"), Body.stream(Body.of("x").read(loop))))
                    .thenCompose(ClientResponse::text));
          }

          assertThat(Promise.all(loop, texts).await()).hasSize(9).containsOnly("x");
        });
  }

  @LoopTest
  void anUnreadBodyHoldsBackItsOwnStreamAlone(EventLoop loop) {
    play(
        loop,
        test -> {
          var source = new Endless(loop);
          var aborted = new Deferred<Boolean>(loop);
          HttpServer server =
              test.server(
                  request -> {
                    if (request.path().equals("/other")) {
                      return Response.text(LARGE);
                    }
                    request.onAbort(() -> aborted.resolve(true));
                    return Response.of(200).withBody(Body.stream(source));
                  });
          HttpClient client = test.client2();
          ClientResponse unread = client.get(uri(server, "/")).await();

          assertThat(burst(client, uri(server, "/other"), 1)).containsExactly(LARGE);
          assertThat(source.given).isBetween(65_535L, 100_000L);

          unread.body().close();
          source.closed.promise().await();
          aborted.promise().await();
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void anEarlyResponseStopsTheUploadAndKeepsTheConnection(EventLoop loop) {
    play(
        loop,
        test -> {
          Set<StreamHandle> connections = new HashSet<>();
          HttpServer server =
              test.server(
                      request -> {
                        connections.add(request.connection());
                        return request.path().equals("/read")
                            ? Reply.when(request.text().then(Response::text))
                            : Response.text("enough");
                      })
                  .setMaxBodySize(1000)
                  .setMaxHeaderSize(1000);
          HttpClient client = test.client2();
          var source = new Endless(loop);

          assertThat(
                  client
                      .send(ClientRequest.post(uri(server, "/"), Body.stream(source)))
                      .await()
                      .text()
                      .await())
              .isEqualTo("enough");
          source.closed.promise().await();
          assertThat(
                  client
                      .send(
                          ClientRequest.post(uri(server, "/read"), Body.stream(new Endless(loop))))
                      .await()
                      .status())
              .isEqualTo(413);
          assertThat(
                  client
                      .send(ClientRequest.get(uri(server, "/")).withHeader("Big", "x".repeat(2000)))
                      .await()
                      .status())
              .isEqualTo(431);
          assertThat(burst(client, uri(server, "/"), 1)).containsExactly("enough");
          assertThat(connections).hasSize(1);
        });
  }

  @LoopTest
  void aBodyThatFailsIsNotTakenForAWholeOne(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  _ -> Response.of(200).withBody(Body.stream(Body.of("short").read(loop), 9)));

          assertThat(
                  failureOf(test.client2().get(uri(server, "/")).thenCompose(ClientResponse::text)))
              .hasMessageContaining("INTERNAL_ERROR");
          assertThat(test.handlerErrors).singleElement().asString().contains("only 5 of");
        });
  }

  @LoopTest
  void stalledStreamsTimeOut(EventLoop loop) {
    play(
        loop,
        test -> {
          var source = new Endless(loop);
          Duration brief = Duration.ofMillis(50);
          HttpServer server =
              test.server(
                      request ->
                          switch (request.path()) {
                            case "/unread" -> Response.of(200).withBody(Body.stream(source));
                            case "/unsent" -> Reply.when(request.text().then(Response::text));
                            default -> Reply.when(new Deferred<Response>(loop).promise());
                          })
                  .setSendTimeout(brief)
                  .setRequestTimeout(brief);
          HttpClient client = test.client2();

          assertThat(
                  client
                      .send(ClientRequest.post(uri(server, "/unsent"), Body.writtenBy(_ -> {})))
                      .await()
                      .status())
              .isEqualTo(408);
          var _ = client.get(uri(server, "/unread")).recover(_ -> null);
          source.closed.promise().await();
          assertThat(test.clientErrors.getLast()).hasMessageContaining("ERR_HTTP_SEND_TIMEOUT");
          assertThat(codeOf(test.client2().setResponseTimeout(brief).get(uri(server, "/never"))))
              .isEqualTo("ERR_HTTP_RESPONSE_TIMEOUT");
        });
  }

  @LoopTest
  void shutdownAnswersWhatHasComeAndSendsTheClientAway(EventLoop loop) {
    play(
        loop,
        test -> {
          var arrived = new Deferred<Boolean>(loop);
          var late = new Deferred<Response>(loop);
          HttpServer server =
              test.server(
                  request -> {
                    request.onShutdown(() -> late.resolve(Response.text(LARGE)));
                    arrived.resolve(true);
                    return Reply.when(late.promise());
                  });
          URI uri = uri(server, "/");
          HttpClient client = test.client2().setKeepAliveTimeout(Duration.ofDays(1));
          Promise<String> text = client.get(uri).thenCompose(ClientResponse::text);
          arrived.promise().await();

          server.shutdown().await();

          assertThat(text.await()).isEqualTo(LARGE);
          assertThat(failureOf(client.get(uri))).hasMessageContaining("ECONNREFUSED");
          assertThat(test.clientErrors).isEmpty();
        });
  }

  @LoopTest
  void aServerWithoutItGivesAClearError(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO).setHttp2(false);

          assertThat(failureOf(test.client2().get(uri(server, "/"))))
              .hasMessageContaining("does not speak HTTP/2");
        });
  }

  @LoopTest
  void cancellingOrClosingEndsCallsInFlight(EventLoop loop) {
    play(
        loop,
        test -> {
          var arrived = new Deferred<Boolean>(loop);
          var aborted = new Deferred<Boolean>(loop);
          HttpServer server =
              test.server(
                  request -> {
                    request.onAbort(() -> aborted.resolve(true));
                    arrived.resolve(true);
                    return Reply.when(new Deferred<Response>(loop).promise());
                  });
          HttpClient client = test.client2();
          Promise<ClientResponse> first = client.get(uri(server, "/"));
          Promise<ClientResponse> second = client.get(uri(server, "/"));
          arrived.promise().await();

          assertThat(first.cancel()).isTrue();
          aborted.promise().await();
          client.close();
          assertThat(failureOf(second)).isInstanceOf(CancellationException.class);
        });
  }

  private static List<String> burst(HttpClient client, URI uri, int count) {
    return Promise.all(
            client.loop(),
            Stream.generate(() -> client.get(uri).thenCompose(ClientResponse::text))
                .limit(count)
                .toList())
        .await();
  }
}
