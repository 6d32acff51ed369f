package dev.gyre.http;

import static dev.gyre.http.Scenario.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Timeout;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a server does with malformed, oversized, slow and never-reading clients. */
class BadRequestsTest {
  private static final Handler ECHO = request -> Reply.when(request.text().then(Response::text));
  private static final String POST = "POST / HTTP/1.1\r\nHost: test\r\n";
  private static final String CHUNKED = POST + "Transfer-Encoding: chunked\r\n\r\n";
  private static final Duration BRIEF = Duration.ofMillis(30);

  @LoopTest
  void refusesAndCloses(EventLoop loop) {
    List<Map.Entry<String, Integer>> cases =
        List.of(
            Map.entry(POST + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
            Map.entry(POST + "Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400),
            Map.entry(POST + "Content-Length: -1\r\n\r\n", 400),
            Map.entry(CHUNKED + "2\r\nab\r\nzz\r\n", 400),
            Map.entry(POST + "A: b\n\n", 400),
            Map.entry(POST + "A : b\r\n\r\n", 400),
            Map.entry(POST + "A: b\r\n folded\r\n\r\n", 400),
            Map.entry("GET / HTTP/1.1\r\n\r\n", 400),
            Map.entry(POST + "Host: again\r\n\r\n", 400),
            Map.entry("GET / HTTP/1.1\r\nHost: a/b\r\n\r\n", 400),
            Map.entry(POST + "Expect: more\r\n\r\n", 417),
            Map.entry(POST + "A: " + "b".repeat(16 * 1024) + "\r\n\r\n", 431),
            Map.entry(POST + "Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n", 501));
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO);
          for (var bad : cases) {
            assertThat(test.connect(server).send(bad.getKey()).get("/smuggled").rest())
                .as(bad.getKey())
                .startsWith("HTTP/1.1 " + bad.getValue())
                .containsOnlyOnce("HTTP/1.1")
                .contains("Connection: close");
          }

          assertThat(test.clientErrors)
              .hasSameSizeAs(cases)
              .hasOnlyElementsOfType(HttpException.class);
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void answersWhatCameBeforeTheFault(EventLoop loop) {
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(_ -> Response.text("fine")));

          assertThat(client.get("/").send("nonsense").rest()).containsSubsequence("fine", "400");
        });
  }

  @LoopTest
  void limitsABufferedBody(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO).setMaxBodySize(4);
          List<String> tooLarge =
              List.of(
                  POST + "Expect: 100-continue\r\nContent-Length: 9000000000\r\n\r\n",
                  POST + "Content-Length: 500000\r\n\r\n" + "x".repeat(500_000),
                  CHUNKED + "3\r\nabc\r\n2\r\nde\r\n");
          for (String request : tooLarge) {
            assertThat(test.connect(server).send(request).rest()).startsWith("HTTP/1.1 413");
          }

          assertThat(test.connect(server).send(CHUNKED + "4\r\nfits\r\n0\r\n\r\n").until("fits"))
              .startsWith("HTTP/1.1 200");
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @LoopTest
  void limitsTheTimeOfAHeadHoweverItTrickles(EventLoop loop) {
    play(
        loop,
        test -> {
          HttpServer server = test.server(ECHO).setHeadersTimeout(BRIEF);
          Wire silent = test.connect(server);
          Wire trickling = test.connect(server).send(POST + "A: ");
          Timeout drip = loop.setInterval(() -> trickling.send("a"), 2);

          assertThat(trickling.rest()).startsWith("HTTP/1.1 408");
          drip.clear();
          assertThat(silent.rest()).startsWith("HTTP/1.1 408");
        });
  }

  @LoopTest
  void limitsTheTimeOfABody(EventLoop loop) {
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(ECHO).setRequestTimeout(BRIEF));

          assertThat(client.send(POST + "Content-Length: 2\r\n\r\na").rest())
              .startsWith("HTTP/1.1 408")
              .containsOnlyOnce("HTTP/1.1");
          assertThat(test.clientErrors.getFirst())
              .hasMessageStartingWith("ERR_HTTP_REQUEST_TIMEOUT");
        });
  }

  @LoopTest
  void closesAnIdleConnectionWithoutAWord(EventLoop loop) {
    play(
        loop,
        test -> {
          Wire client = test.connect(test.server(ECHO).setKeepAliveTimeout(BRIEF));
          client.get("/").head();

          assertThat(client.rest()).isEmpty();
          assertThat(test.clientErrors).isEmpty();
        });
  }

  @LoopTest
  void stopsHandlingForAClientThatPipelinesAndNeverReads(EventLoop loop) {
    play(
        loop,
        test -> {
          Response large = Response.text("x".repeat(60_000));
          List<Long> backlogs = new ArrayList<>();
          Deferred<Throwable> cutOff = new Deferred<>(loop);
          HttpServer server =
              test.server(
                      request -> backlogs.add(request.connection().bufferedBytes()) ? large : null)
                  .setSendTimeout(BRIEF)
                  .onClientError(cutOff::resolve);
          test.connect(server).send("GET / HTTP/1.1\r\nHost: test\r\n\r\n".repeat(20_000));

          assertThat(cutOff.promise().await()).hasMessageStartingWith("ERR_HTTP_SEND_TIMEOUT");
          assertThat(backlogs).hasSizeLessThan(2000).containsOnly(0L);
        });
  }

  @LoopTest
  void cutsOffTheClientsThatWaitedLongestWhenResponsesHoldTooMuch(EventLoop loop) {
    play(
        loop,
        test -> {
          Response large = Response.text("x".repeat(16 << 20));
          Deferred<Throwable> cutOff = new Deferred<>(loop);
          List<Request> requests = new ArrayList<>();
          HttpServer server =
              test.server(request -> requests.add(request) ? large : null)
                  .setMaxUnsentSize(1 << 20)
                  .onClientError(cutOff::resolve);
          for (int i = 0; i < 65; i++) {
            test.connect(server).get("/");
          }

          assertThat(cutOff.promise().await()).hasMessageStartingWith("ERR_HTTP_UNSENT_LIMIT");
          assertThat(requests).hasSize(65);
          assertThat(requests.stream().filter(request -> request.connection().isClosed()))
              .hasSize(1);
        });
  }

  @LoopTest
  void readsASourceOnlyAsFastAsTheClientDoes(EventLoop loop) {
    play(
        loop,
        test -> {
          Pieces endless = Pieces.endless(loop);
          HttpServer server =
              test.server(_ -> Response.of(200).withBody(Body.stream(endless)))
                  .setSendTimeout(BRIEF);
          test.connect(server).get("/");
          endless.closed().await();

          assertThat(endless.reads).isLessThan(2000);
          assertThat(test.handlerErrors).isEmpty();
        });
  }

  @Test
  void refusesToSendTextThatWouldChangeTheMessage() {
    ClientRequest request = ClientRequest.get(URI.create("http://localhost/"));
    for (String bad : List.of("a\rb", "a\nb", "a\0b", "a\u010d\u010ab")) {
      assertThatThrownBy(() -> Headers.of("Name", bad)).hasMessageContaining("Name cannot have U+");
      assertThatThrownBy(() -> Headers.of(bad, "value")).hasMessageContaining("name cannot have");
      assertThatThrownBy(() -> request.withTarget(bad)).hasMessageContaining("target cannot have");
      assertThatThrownBy(() -> ClientRequest.of(bad, request.uri())).hasMessageContaining("method");
    }
    assertThatThrownBy(() -> Headers.of("Name: x", "value")).hasMessageContaining("U+003A");
    assertThatThrownBy(() -> Headers.of("", "value")).hasMessageContaining("empty");
  }
}
