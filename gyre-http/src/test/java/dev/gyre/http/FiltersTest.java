package dev.gyre.http;

import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class FiltersTest {
  @LoopTest
  void aFilterTransformsABodyHoweverItWasMade(EventLoop loop, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a.txt"), "abc");
    Response ok = Response.of(200).withHeader("Content-Length", "3");
    List<Handler> handlers =
        List.of(
            _ -> Response.text("abc"),
            _ -> Response.file(file),
            _ -> ok.withBody(Body.stream(Body.file(file).read(loop))),
            _ -> Reply.when(loop.delay(Duration.ZERO).then(_ -> Response.text("abc"))),
            Handler.async(_ -> Reply.when(Promise.resolve(loop, Response.file(file)))),
            _ ->
                ok.withBody(
                    Body.writtenBy(
                        sink ->
                            loop.async(
                                () -> {
                                  var _ = sink.send(UTF_8.encode("a"));
                                  sink.send(UTF_8.encode("bc")).await();
                                  sink.finish().await();
                                }))));
    Filter doubling =
        (request, next) ->
            next.handle(request).map(response -> response.transformBody(FiltersTest::doubled));
    play(
        loop,
        test -> {
          for (HttpClient client : List.of(test.client(), test.client2())) {
            for (Handler handler : handlers) {
              assertThat(
                      client
                          .get(uri(test.server(handler.with(doubling)), "/"))
                          .await()
                          .text()
                          .await())
                  .isEqualTo("aabbcc");
            }
          }
        });
  }

  @LoopTest
  void aFilterSeesFailuresAndAbsentFiles(EventLoop loop, @TempDir Path folder) {
    Handler handler =
        request ->
            switch (request.path()) {
              case "/absent" -> Response.file(folder.resolve("absent"));
              case "/thrown" -> throw new IOException("broken");
              case "/null" -> null;
              default -> Reply.when(request.bytes(1).then(_ -> Response.of(204)));
            };
    Filter inner =
        (request, next) ->
            next.handle(request.attach(String.class, "seen ")).recover(request::responseTo);
    Filter outer =
        Filter.async(
            (request, next) -> {
              int status = next.handle(request).toPromise(loop).await().status();
              return Response.text(request.attached(String.class).orElseThrow() + status);
            });
    play(
        loop,
        test -> {
          HttpServer server = test.server(handler.with(inner).with(outer));
          HttpClient client = test.client();

          assertThat(
                  Stream.of("/absent", "/thrown", "/null", "/large")
                      .map(
                          path ->
                              client
                                  .send(ClientRequest.post(uri(server, path), Body.of("ab")))
                                  .await()
                                  .text()
                                  .await()))
              .containsExactly("seen 404", "seen 500", "seen 500", "seen 413");
          assertThat(test.handlerErrors).hasSize(2);
        });
  }

  @LoopTest
  void aBodyThatAFilterDropsIsFreed(EventLoop loop) {
    play(
        loop,
        test -> {
          var refused = new Deferred<Throwable>(loop);
          Handler handler =
              _ ->
                  Response.of(200)
                      .withBody(
                          Body.stream(
                              Body.writtenBy(
                                      sink ->
                                          sink.send(UTF_8.encode("a"))
                                              .recover(
                                                  reason -> {
                                                    refused.resolve(reason);
                                                    return null;
                                                  }))
                                  .read(loop)));
          HttpServer server =
              test.server(
                  handler.with((request, next) -> next.handle(request).map(_ -> Response.of(204))));

          assertThat(test.client().get(uri(server, "/")).await().status()).isEqualTo(204);
          assertThat(refused.promise().await()).isInstanceOf(CancellationException.class);
        });
  }

  private static ByteSource doubled(ByteSource source) {
    return new ByteSource() {
      @Override
      public Promise<ByteBuffer> read() {
        return source
            .read()
            .then(
                piece ->
                    piece == null
                        ? null
                        : UTF_8.encode(UTF_8.decode(piece).toString().replaceAll("\\w", "$0$0")));
      }

      @Override
      public void close() {
        source.close();
      }
    };
  }
}
