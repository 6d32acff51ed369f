package dev.gyre.http;

import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.tls.Certificates;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.testing.ExternalTool;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HTTP/2 against peers that share no code with Gyre. */
class Http2PeersTest {
  private static final String LARGE = "0123456789".repeat(200_000);

  private static final Handler ECHO =
      request -> Response.of(200).withBody(Body.stream(request.body()));

  private static final Handler TRAILERS =
      request ->
          Reply.when(
              request
                  .bytes(LARGE.length())
                  .then(
                      _ ->
                          Response.of(200).withBody(Body.empty().withTrailers(request::trailers))));

  @LoopTest(simulated = false)
  void servesCurlAndNghttp(EventLoop loop, @TempDir Path folder) throws IOException {
    var curl = ExternalTool.named("curl");
    var nghttp = ExternalTool.named("nghttp");
    String upload = Files.writeString(folder.resolve("upload"), LARGE).toString();
    play(
        loop,
        test -> {
          String plain = uri(test.server(ECHO), "/").toString();
          String secure = secure(test.server(ECHO));
          String ca = Certificates.caFile().toString();

          assertThat(
                  run(
                      loop,
                      curl,
                      "-qs",
                      "--noproxy",
                      "*",
                      "--http2-prior-knowledge",
                      "--data-binary",
                      "@" + upload,
                      plain))
              .isEqualTo(LARGE);
          assertThat(
                  run(
                      loop,
                      curl,
                      "-qs",
                      "--noproxy",
                      "*",
                      "--cacert",
                      ca,
                      "-d",
                      "v",
                      "-w",
                      "%{http_version}",
                      secure))
              .isEqualTo("v2");
          assertThat(
                  run(
                      loop,
                      curl,
                      "-qs",
                      "--noproxy",
                      "*",
                      "--cacert",
                      ca,
                      "-d",
                      "old",
                      "--http1.0",
                      secure))
              .isEqualTo("old");
          assertThat(
                  run(
                      loop,
                      nghttp,
                      "--window-bits=12",
                      "--padding=200",
                      "--header-table-size=0",
                      "-d",
                      upload,
                      secure))
              .isEqualTo(LARGE);
          assertThat(
                  run(
                      loop,
                      nghttp,
                      "-nv",
                      "--expect-continue",
                      "--trailer=a: b",
                      "-d",
                      upload,
                      uri(test.server(TRAILERS), "/").toString()))
              .containsSubsequence(":status: 100", ":status: 200", "a: b");
          assertThat(test.clientErrors).isEmpty();
        });
  }

  @LoopTest(simulated = false)
  void servesH2load(EventLoop loop) {
    var h2load = ExternalTool.named("h2load");
    play(
        loop,
        test -> {
          Handler sized =
              request -> Response.text("x".repeat(Integer.parseInt(request.path().substring(1))));

          assertThat(
                  run(
                      loop,
                      h2load,
                      "-n20000",
                      "-c4",
                      "-m100",
                      uri(test.server(sized), "/20").toString()))
              .contains("20000 succeeded", "20000 2xx");
          assertThat(
                  run(
                      loop,
                      h2load,
                      "-n200",
                      "-c2",
                      "-m20",
                      "-w14",
                      "-W15",
                      secure(test.server(sized)) + "100000"))
              .contains("200 succeeded", "(20000000) data");
        });
  }

  @LoopTest(simulated = false)
  void servesTheJdksClient(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                      Handler.async(
                          upload -> Response.text(upload.version() + upload.text().await())))
                  .setMaxBodySize(LARGE.length());
          var request =
              HttpRequest.newBuilder(URI.create(secure(server)))
                  .POST(HttpRequest.BodyPublishers.ofString(LARGE))
                  .build();

          Promise<String> text =
              loop.queueWork(
                  () -> {
                    try (var client =
                        java.net.http.HttpClient.newBuilder()
                            .sslContext(Certificates.jdkClient())
                            .build()) {
                      return client.send(request, BodyHandlers.ofString()).body();
                    }
                  });

          assertThat(text.await()).isEqualTo("HTTP_2" + LARGE);
        });
  }

  @Test
  void servesChromium(@TempDir Path profile) {
    var chromium = ExternalTool.named("chromium", "google-chrome");
    String page =
        """
        <link rel=icon href="data:,"><body><script>
        const echo = new XMLHttpRequest();
        echo.open('POST', '/echo', false);
        echo.send('x'.repeat(1e6));
        document.body.textContent = `${performance.getEntriesByType('navigation')[0].nextHopProtocol} ${echo.response.length}`;
        </script>
        """;
    try (var loop = EventLoop.create()) {
      play(
          loop,
          test -> {
            String url =
                secure(
                    test.server(
                        request ->
                            request.path().equals("/")
                                ? Response.html(page)
                                : ECHO.handle(request)));
            String flags =
                "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
                    + " --disable-sync --no-proxy-server --ignore-certificate-errors --dump-dom"
                    + (System.getProperty("user.name").equals("root") ? " --no-sandbox" : "");
            List<String> arguments = new ArrayList<>(List.of(flags.split(" ")));
            arguments.addAll(
                List.of(
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                    "--user-data-dir=" + profile,
                    url));

            assertThat(run(loop, chromium, arguments.toArray(String[]::new)))
                .contains("<body>h2 1000000");
          });
    }
  }

  @LoopTest(simulated = false)
  void theClientWorksWithNodesServer(EventLoop loop) throws Exception {
    String program =
        """
        const [cert, key] = process.argv.slice(1).map((file) => fs.readFileSync(file));
        const server = http2.createSecureServer({ cert, key, settings: { maxConcurrentStreams: 3 } }, (request, response) => {
          if (request.url === '/away') request.stream.session.close();
          response.writeEarlyHints({ link: '</a>; rel=preload' });
          response.addTrailers({ method: request.method });
          request.pipe(response);
        }).listen(0, '127.0.0.1', () => console.log(server.address().port));
        """;
    Process node =
        new ProcessBuilder(
                ExternalTool.named("node").path().toString(),
                "-e",
                program,
                Certificates.certificateFile().toString(),
                Certificates.keyFile().toString())
            .redirectErrorStream(true)
            .start();
    try (var lines = node.inputReader()) {
      String origin = "https://127.0.0.1:" + lines.readLine();
      play(
          loop,
          test -> {
            HttpClient client = test.client().setTls(Certificates.client()).setMaxConnections(3);
            List<Promise<String>> texts = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
              texts.add(
                  client
                      .send(
                          ClientRequest.post(
                              URI.create(origin + (i == 6 ? "/away" : "/")), Body.of(LARGE)))
                      .thenCompose(
                          response ->
                              response
                                  .text()
                                  .then(
                                      text ->
                                          response.version()
                                              + " "
                                              + text.equals(LARGE)
                                              + " "
                                              + response.trailers())));
            }

            assertThat(Promise.all(loop, texts).await()).containsOnly("HTTP_2 true method: POST");
          });
    } finally {
      node.destroyForcibly().waitFor();
    }
  }

  private static String secure(HttpServer server) {
    return "https://127.0.0.1:" + server.setTls(Certificates.server()).address().getPort() + "/";
  }

  private static String run(EventLoop loop, ExternalTool tool, String... arguments) {
    return loop.queueWork(() -> tool.run(arguments)).await();
  }
}
