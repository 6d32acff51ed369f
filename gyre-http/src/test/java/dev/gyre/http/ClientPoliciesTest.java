package dev.gyre.http;

import static dev.gyre.http.Scenario.codeOf;
import static dev.gyre.http.Scenario.failureOf;
import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.tls.Certificates;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.sim.Simulation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Redirects, decoding, retries and proxies. */
class ClientPoliciesTest {
  private static final Handler DESCRIBE =
      Handler.async(
          request ->
              Response.text(
                  String.join(
                      "|",
                      request.toString(),
                      request.text().await(),
                      String.join(
                          ",",
                          Stream.of("Authorization", "X-Key", "Content-Type", "Proxy-Authorization")
                              .flatMap(name -> request.headers().all(name).stream())
                              .toList()))));

  /** Answers /STATUS?LOCATION with that redirect. */
  private static final Handler REDIRECTING =
      request ->
          request.path().matches("/3\\d\\d")
              ? Response.of(Integer.parseInt(request.path().substring(1)))
                  .withHeader(
                      "Location", URLDecoder.decode(request.query().orElseThrow(), ISO_8859_1))
              : DESCRIBE.handle(request);

  @LoopTest
  void redirectsKeepCredentialsWithinTheirOrigin(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(REDIRECTING);
          HttpClient client = test.client().setMaxRedirects(2);
          Function<String, Promise<ClientResponse>> post =
              path ->
                  client.send(
                      ClientRequest.post(uri(server, path), Body.of("b"))
                          .withHeaders(
                              Headers.of("Authorization", "a", "X-Key", "k", "Content-Type", "t")));

          assertThat(post.apply("/307?/302?x/%C3%A9%2520y").await().text().await())
              .isEqualTo("GET /x/%C3%A9%20y||a,k");
          ClientResponse elsewhere =
              post.apply("/308?" + uri(test.server(DESCRIBE), "/there")).await();
          assertThat(elsewhere.text().await()).isEqualTo("POST /there|b|t");
          assertThat(elsewhere.uri()).hasPath("/there");
          assertThat(codeOf(post.apply("/301?/301?/301?/"))).isEqualTo("ERR_HTTP_REDIRECT");
          assertThat(codeOf(post.apply("/301?file:///a"))).isEqualTo("ERR_HTTP_REDIRECT");
          assertThat(test.client().get(uri(server, "/301?/")).await().status()).isEqualTo(301);
        });
  }

  @LoopTest
  void aRedirectNeverLeavesTls(EventLoop loop) {
    play(
        loop,
        test -> {
          int port = test.server(REDIRECTING).setTls(Certificates.server()).address().getPort();
          URI uri =
              URI.create("https://127.0.0.1:" + port + "/302?" + uri(test.server(DESCRIBE), "/"));

          assertThat(
                  failureOf(
                      test.client().setTls(Certificates.client()).setMaxRedirects(5).get(uri)))
              .hasMessageContaining("from https to http");
        });
  }

  @LoopTest
  void contentIsDecodedWithinTheLimit(EventLoop loop) throws IOException {
    String text = "0123456789".repeat(30_000);
    var members = new ByteArrayOutputStream();
    var deflated = new ByteArrayOutputStream();
    for (var out :
        List.<Callable<OutputStream>>of(
            () -> new GZIPOutputStream(members),
            () -> new GZIPOutputStream(members),
            () -> new DeflaterOutputStream(deflated))) {
      try (OutputStream coder = out.call()) {
        coder.write(text.getBytes(UTF_8));
      } catch (Exception failure) {
        throw new IOException(failure);
      }
    }
    Map<String, byte[]> bodies =
        Map.of(
            "/gzip",
            members.toByteArray(),
            "/deflate",
            deflated.toByteArray(),
            "/x-gzip",
            Arrays.copyOf(members.toByteArray(), 100),
            "/br",
            new byte[] {'?'});
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  request ->
                      Response.of(200)
                          .withBody(Body.of(bodies.get(request.path())))
                          .withHeaders(
                              Headers.of(
                                  "Content-Encoding",
                                  request.path().substring(1),
                                  "Asked",
                                  request.headers().get("Accept-Encoding").orElse(""))));
          HttpClient client = test.client().setDecoding(true);

          ClientResponse response = client.get(uri(server, "/gzip")).await();
          assertThat(response.text().await()).isEqualTo(text + text);
          assertThat(response.headers().get("Asked")).hasValue("gzip, deflate");
          assertThat(response.headers().get("Content-Encoding")).isEmpty();
          assertThat(client.get(uri(server, "/deflate")).await().text().await()).isEqualTo(text);
          assertThat(client.get(uri(server, "/br")).await().headers().get("Content-Encoding"))
              .hasValue("br");
          assertThat(
                  client
                      .send(ClientRequest.of("HEAD", uri(server, "/gzip")))
                      .await()
                      .text()
                      .await())
              .isEmpty();
          assertThat(codeOf(client.get(uri(server, "/x-gzip")).await().text()))
              .isEqualTo("ERR_HTTP_CONTENT_DECODING");
          assertThat(codeOf(client.get(uri(server, "/gzip")).await().bytes(100_000)))
              .isEqualTo("ERR_HTTP_BODY_TOO_LARGE");
        });
  }

  @LoopTest
  void onlyHarmlessRequestsAreRetried(EventLoop loop) {
    play(
        loop,
        test -> {
          List<String> seen = new ArrayList<>();
          HttpServer server =
              test.server(
                  request -> {
                    seen.add(request.method());
                    if (seen.size() == 1) {
                      request.connection().close();
                    }
                    return Response.of(seen.size() == 3 ? 200 : 503)
                        .withHeader("Retry-After", request.query().orElse("0"));
                  });
          HttpClient client = test.client().setRetries(2, Duration.ofMillis(2));
          ClientRequest post = ClientRequest.post(uri(server, "/"), Body.of("pay"));

          assertThat(client.get(uri(server, "/")).await().status()).isEqualTo(200);
          assertThat(client.send(post).await().status()).isEqualTo(503);
          assertThat(client.get(uri(server, "/?3600")).await().status()).isEqualTo(503);
          assertThat(client.send(post.withHeader("Idempotency-Key", "1")).await().status())
              .isEqualTo(503);
          assertThat(seen)
              .containsExactly("GET", "GET", "GET", "POST", "GET", "POST", "POST", "POST");
        });
  }

  @Test
  void waitsDoubleAndClosingEndsThem() {
    try (var simulation = Simulation.builder().longestStall(Duration.ZERO).build(1)) {
      EventLoop loop = simulation.loop();
      play(
          loop,
          test -> {
            List<Long> seconds = new ArrayList<>();
            HttpServer server =
                test.server(
                    _ -> {
                      seconds.add(simulation.elapsed().toSeconds());
                      return Response.of(429);
                    });
            HttpClient client = test.client().setRetries(2, Duration.ofSeconds(20));

            client.get(uri(server, "/")).await();
            assertThat(seconds.get(1)).isBetween(10L, 20L);
            assertThat(seconds.get(2) - seconds.get(1)).isBetween(20L, 41L);
            loop.setTimeout(client::close, 1000);
            assertThat(failureOf(client.get(uri(server, "/"))))
                .isInstanceOf(CancellationException.class);
            assertThat(simulation.elapsed().toSeconds()).isLessThan(seconds.get(2) + 5);
          });
    }
  }

  @LoopTest
  void aProxyForwardsPlainRequestsAndTunnelsSecureOnes(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer target = test.server(DESCRIBE).setTls(Certificates.server());
          List<String> tunnels = new ArrayList<>();
          HttpServer proxy =
              test.server(
                  Handler.async(
                      request -> {
                        if (!request.method().equals("CONNECT")) {
                          return DESCRIBE.handle(request);
                        }
                        tunnels.add(
                            request.target()
                                + " "
                                + request.headers().get("Proxy-Authorization").orElse(""));
                        return request.target().startsWith("localhost")
                            ? Response.tunnel(target::serve)
                            : Response.of(407);
                      }));
          URI address = URI.create("http://me:p%40ss@127.0.0.1:" + proxy.address().getPort());
          HttpClient client =
              test.client().setTls(Certificates.client()).setProxy(address, "127.0.0.1");

          assertThat(client.get(URI.create("http://localhost:1/a?b")).await().text().await())
              .isEqualTo("GET http://localhost:1/a?b||Basic bWU6cEBzcw==");
          assertThat(client.get(URI.create("https://localhost:1/a")).await().text().await())
              .isEqualTo("GET /a||");
          assertThat(client.get(uri(test.server(DESCRIBE), "/direct")).await().text().await())
              .isEqualTo("GET /direct||");
          assertThat(codeOf(client.get(URI.create("https://[::1]:1/"))))
              .isEqualTo("ERR_PROXY_TUNNEL");
          assertThat(tunnels)
              .containsExactly("localhost:1 Basic bWU6cEBzcw==", "[::1]:1 Basic bWU6cEBzcw==");
        });
  }
}
