package dev.gyre.http;

import static dev.gyre.http.Scenario.codeOf;
import static dev.gyre.http.Scenario.failureOf;
import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.fs.AsyncFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;

/** Files larger than a socket holds, so that sending must wait for room. */
class FileBodiesTest {
  @LoopTest
  void aPartOfAFileArrivesWhole(EventLoop loop, @TempDir Path folder) throws IOException {
    byte[] bytes = new byte[9 << 20];
    new SplittableRandom(1).nextBytes(bytes);
    Path file = Files.write(folder.resolve("large"), bytes);
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  Handler.async(
                      _ ->
                          Response.of(200)
                              .withBody(
                                  Body.file(
                                      loop.files().open(file).await(), 5, bytes.length - 12))));

          for (HttpClient client : List.of(test.client(), test.client2())) {
            assertThat(
                    Arrays.mismatch(
                        client.get(uri(server, "/")).await().bytes().await(),
                        Arrays.copyOfRange(bytes, 5, bytes.length - 7)))
                .isEqualTo(-1);
          }
        });
  }

  @LoopTest
  void aFileThatHasShrunkIsCutShort(EventLoop loop, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("small"), "abc");
    play(
        loop,
        test -> {
          HttpServer server =
              test.server(
                  Handler.async(
                      _ ->
                          Response.of(200)
                              .withBody(Body.file(loop.files().open(file).await(), 0, 100_000))));

          assertThat(codeOf(test.client().get(uri(server, "/")).thenCompose(ClientResponse::text)))
              .isEqualTo("ECONNRESET");
          assertThat(test.handlerErrors).singleElement().asString().contains("only 3 of");
        });
  }

  @LoopTest(simulated = false)
  void theSystemCopiesAFileToAConnection(EventLoop loop, @TempDir Path folder) throws IOException {
    Path path = Files.writeString(folder.resolve("request"), "..GET / HTTP/1.0\r\n\r\n..");
    play(
        loop,
        test -> {
          Wire wire = test.connect(test.server(_ -> Response.text("copied")));
          AsyncFile file = loop.files().open(path).await();

          assertThat(file.trySendLastTo(wire.socket, 2, 18).await()).isEqualTo(18);
          assertThat(wire.rest()).endsWith("copied");
          wire.socket.close();
          assertThat(file.trySendLastTo(wire.socket, 2, 18).await()).isZero();
          file.close().await();
        });
  }

  @LoopTest(simulated = false)
  void sendingTheLastBytesClosesTheFileOnlyIfAllOfThemWent(EventLoop loop, @TempDir Path folder)
      throws IOException {
    Path path = Files.writeString(folder.resolve("request"), "GET / HTTP/1.0\r\n\r\n");
    play(
        loop,
        test -> {
          Wire wire = test.connect(test.server(_ -> Response.text("copied")));
          AsyncFile file = loop.files().open(path).await();

          assertThat(file.trySendLastTo(wire.socket, 18, 1).await()).isZero();
          assertThat(file.stat().await().size()).isEqualTo(18);
          assertThat(file.trySendLastTo(wire.socket, 0, 18).await()).isEqualTo(18);
          assertThat(failureOf(file.stat())).hasMessageStartingWith("EBADF");
          file.close().await();
          assertThat(wire.rest()).endsWith("copied");
        });
  }
}
