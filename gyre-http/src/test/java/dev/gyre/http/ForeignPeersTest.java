package dev.gyre.http;

import static dev.gyre.http.Scenario.ANY_PORT;
import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.gyre.http.tls.Certificates;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.net.UnixServer;
import dev.gyre.loop.worker.LoopGroup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server and the client against curl, openssl and the JDK's own. */
class ForeignPeersTest {
  private static final String LARGE = "0123456789".repeat(200_000);
  private static final Handler ECHO =
      request -> Response.of(200).withBody(Body.stream(request.body()));

  @LoopTest(simulated = false)
  void servesCurl(EventLoop loop, @TempDir Path folder) throws IOException {
    Path upload = Files.writeString(folder.resolve("upload"), LARGE);
    play(
        loop,
        test -> {
          String url = uri(test.server(ECHO), "/").toString();

          assertThat(curl(loop, "-H", "Expect: 100-continue", "--data-binary", "@" + upload, url))
              .isEqualTo(LARGE);
          assertThat(curl(loop, "-H", "Transfer-Encoding: chunked", "-d", "ab", "--http2", url))
              .isEqualTo("ab");
          assertThat(curl(loop, "--http1.0", "-d", "old", url)).isEqualTo("old");
          assertThat(curl(loop, "--head", "-w", "connects:%{num_connects}", url, url))
              .containsSubsequence("200 OK", "connects:1", "200 OK", "connects:0");
        });
  }

  @LoopTest(simulated = false)
  void servesCurlOnAUnixSocket(EventLoop loop, @TempDir Path folder) {
    play(
        loop,
        test -> {
          Path path = folder.resolve("http.sock");
          UnixServer listener = UnixServer.create(loop, test.server(ECHO)::serve).listen(path);

          assertThat(
                  curl(loop, "--unix-socket", path.toString(), "-d", "near", "http://localhost/"))
              .isEqualTo("near");
          listener.close();
        });
  }

  @LoopTest(simulated = false)
  void servesHttpsToCurlAndOpenssl(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO).setTls(Certificates.server());
          String address = "127.0.0.1:" + server.address().getPort();
          String ca = Certificates.caFile().toString();
          String request = "PUT / HTTP/1.0\r\nContent-Length: 6\r\n\r\nsecret";
          List<String> openssl =
              List.of(
                  "openssl",
                  "s_client",
                  "-quiet",
                  "-verify_return_error",
                  "-CAfile",
                  ca,
                  "-connect",
                  address);

          assertThat(curl(loop, "--cacert", ca, "-d", "secret", "https://" + address))
              .isEqualTo("secret");
          assertThat(run(loop, request, openssl)).startsWith("HTTP/1.1 200 OK").endsWith("secret");
        });
  }

  @LoopTest(simulated = false)
  void servesTheJdksClient(EventLoop loop) {
    play(
        loop,
        test -> {
          Handler buffering = Handler.async(upload -> Response.text(upload.text().await()));
          HttpServer server = test.server(buffering).setMaxBodySize(LARGE.length());
          HttpRequest request =
              HttpRequest.newBuilder(uri(server, "/"))
                  .expectContinue(true)
                  .POST(
                      BodyPublishers.ofInputStream(
                          () -> new ByteArrayInputStream(LARGE.getBytes(UTF_8))))
                  .build();

          assertThat(loop.queueWork(() -> sendByJdk(request)).await()).isEqualTo(LARGE);
        });
  }

  @LoopTest(simulated = false)
  void callsTheJdksServer(EventLoop loop) throws IOException {
    Set<InetSocketAddress> clients = ConcurrentHashMap.newKeySet();
    HttpsServer server = HttpsServer.create(ANY_PORT, 0);
    server.setHttpsConfigurator(new HttpsConfigurator(Certificates.jdkServer()));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            clients.add(exchange.getRemoteAddress());
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(201, 0);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
    try {
      play(
          loop,
          test -> {
            HttpClient client =
                test.client().setTls(Certificates.client()).setKeepAliveTimeout(Duration.ofDays(1));
            URI url = URI.create("https://127.0.0.1:" + server.getAddress().getPort());
            for (Body body : List.of(Body.of(LARGE), Body.stream(Pieces.of(loop, LARGE)))) {
              ClientResponse response = client.send(ClientRequest.post(url, body)).await();
              assertThat(response.status()).isEqualTo(201);
              assertThat(response.text().await()).isEqualTo(LARGE);
            }
          });
    } finally {
      server.stop(0);
    }
    assertThat(clients).hasSize(1);
  }

  @Test
  void servesOnEveryLoopOfAGroupUntilItDrains() throws Exception {
    Set<String> threads = ConcurrentHashMap.newKeySet();
    Handler noting =
        _ -> Response.text(String.valueOf(threads.add(Thread.currentThread().getName())));
    try (LoopGroup group = LoopGroup.start(2);
        var staying = java.net.http.HttpClient.newHttpClient()) {
      InetSocketAddress address =
          HttpServer.listen(
              group,
              ANY_PORT,
              loop -> HttpServer.create(loop, noting).setKeepAliveTimeout(Duration.ofDays(1)));
      HttpRequest request = HttpRequest.newBuilder(uri(address, "/")).build();
      while (threads.size() < 2) {
        sendByJdk(request);
      }
      staying.send(request, BodyHandlers.discarding());
      group.drain();
      group.join();
    }
    assertThat(threads).containsExactlyInAnyOrder("gyre-loop-0", "gyre-loop-1");
  }

  @LoopTest(simulated = false)
  void logsAFailedHandlerWithoutTheQuery(EventLoop loop) {
    List<LogRecord> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.gyre.http");
    logger.setFilter(entry -> !logged.add(entry));
    play(
        loop,
        _ -> {
          Handler failing =
              _ -> {
                throw new IOException("broken");
              };
          try (HttpServer server = HttpServer.create(loop, failing).listen(ANY_PORT)) {
            assertThat(curl(loop, uri(server, "/a?token=1").toString()))
                .isEqualTo("Internal Server Error");
          } finally {
            logger.setFilter(null);
          }
        });

    assertThat(logged.getFirst().getLevel()).isEqualTo(Level.SEVERE);
    assertThat(logged.getFirst().getMessage()).isEqualTo("Failed to answer GET /a");
    assertThat(logged.getFirst().getThrown()).hasMessage("broken");
  }

  private static String sendByJdk(HttpRequest request) throws Exception {
    try (var client = java.net.http.HttpClient.newHttpClient()) {
      return client.send(request, BodyHandlers.ofString()).body();
    }
  }

  private static String curl(EventLoop loop, String... arguments) {
    Stream<String> curl = Stream.of("curl", "--disable", "--silent", "--noproxy", "*");
    return run(loop, "", Stream.concat(curl, Stream.of(arguments)).toList());
  }

  private static String run(EventLoop loop, String input, List<String> command) {
    return loop.queueWork(
            () -> {
              Process process =
                  new ProcessBuilder(command)
                      .redirectError(ProcessBuilder.Redirect.DISCARD)
                      .start();
              try (var in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
              }
              try (var out = process.getInputStream()) {
                String output = new String(out.readAllBytes(), UTF_8);
                assertThat(process.waitFor()).as("the exit code of %s", command).isZero();
                return output;
              }
            })
        .await();
  }
}
