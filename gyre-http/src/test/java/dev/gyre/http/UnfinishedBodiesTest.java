package dev.gyre.http;

import static dev.gyre.http.Scenario.failureOf;
import static dev.gyre.http.Scenario.play;
import static dev.gyre.http.Scenario.uri;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetSocketAddress;
import java.time.Duration;

/** Exchanges in which one side is done before the other's body is, or a body never comes. */
class UnfinishedBodiesTest {
  @LoopTest
  void skipsTheRestOfABodyWhoseHandlerFailed(EventLoop loop) {
    Handler failing =
        Handler.async(
            request -> {
              if (request.method().equals("GET")) {
                return Response.text("next");
              }
              request.body().read().await();
              throw new IllegalStateException("Half-way");
            });
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(failing).setRequestTimeout(Duration.ofSeconds(5)));
          client.send("POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 300001\r\n\r\nx");

          assertThat(client.head()).startsWith("HTTP/1.1 500");
          assertThat(client.send("x".repeat(300_000)).get("/").until("next")).contains("200 OK");
        });
  }

  @LoopTest
  void doesNotBlameAHandlerThatCancelsWhenItsClientHasGone(EventLoop loop) {
    play(
        loop,
        test -> {
          Deferred<Request> asked = new Deferred<>(loop);
          Deferred<Response> work = new Deferred<>(loop);
          Deferred<Void> stopped = new Deferred<>(loop);
          work.onCancel(() -> loop.setImmediate(() -> stopped.resolve(null)));
          HttpServer server =
              test.server(
                  request -> {
                    request.onAbort(work.promise()::cancel);
                    asked.resolve(request);
                    return Reply.when(work.promise());
                  });
          Wire client = test.connect(server).get("/");
          asked.promise().await();
          ((TcpSocket) client.socket).reset();
          stopped.promise().await();

          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void goesOnUploadingAfterAnEarlySuccess(EventLoop loop) {
    play(
        loop,
        test -> {
          Deferred<Promise<Integer>> stored = new Deferred<>(loop);
          HttpServer server =
              test.server(
                  request -> {
                    Promise<byte[]> bytes = request.bytes(Integer.MAX_VALUE);
                    stored.resolve(bytes.then(all -> all.length, _ -> -1));
                    return Response.of(202);
                  });
          HttpClient client = test.client().setMaxConnections(1);
          Deferred<ByteSink> sink = new Deferred<>(loop);
          ClientRequest upload =
              ClientRequest.post(uri(server, "/"), Body.writtenBy(sink::resolve));
          ClientResponse accepted = client.send(upload).await();
          accepted.text().await();
          accepted.body().close();
          ByteSink late = sink.promise().await();
          // More than the kernel takes at once, so that some still waits when the body ends.
          var sent = late.send(UTF_8.encode("x".repeat(8_000_000)));
          var finished = late.finish();
          sent.await();
          finished.await();

          assertThat(stored.promise().await().await()).isEqualTo(8_000_000);
          assertThat(client.get(uri(server, "/")).await().status()).isEqualTo(202);
        });
  }

  @LoopTest
  void stopsUploadingAfterARefusal(EventLoop loop) {
    play(
        loop,
        test -> {
          Pieces endless = Pieces.endless(loop);
          HttpServer server = test.server(_ -> Response.of(403));
          ClientRequest upload = ClientRequest.post(uri(server, "/"), Body.stream(endless));

          assertThat(test.client().send(upload).await().status()).isEqualTo(403);
          endless.closed().await();
        });
  }

  @LoopTest
  void limitsOnlyABodyThatIsSent(EventLoop loop) {
    play(
        loop,
        test -> {
          InetSocketAddress server = test.server(_ -> Response.text("more than five")).address();
          HttpClient client = test.client().setMaxBodySize(5);
          ClientResponse described =
              client.send(ClientRequest.of("HEAD", uri(server, "/"))).await();

          assertThat(described.text().await()).isEmpty();
          assertThat(failureOf(client.get(uri(server, "/")).await().text()))
              .hasMessageContaining("ERR_HTTP_BODY_TOO_LARGE");
        });
  }
}
