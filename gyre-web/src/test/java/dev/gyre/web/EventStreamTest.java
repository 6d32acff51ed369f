package dev.gyre.web;

import static dev.gyre.web.Apps.ask;
import static dev.gyre.web.Apps.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventStreamTest {
  @Test
  void eventsKeepTheirLinesAndSilenceBringsAHeartbeat() {
    Router router =
        Router.create()
            .use(Compression.gzip())
            .get(
                "/",
                request ->
                    EventStream.open(
                        request,
                        events -> {
                          events.send(
                              "news",
                              events.lastEventId().orElseThrow() + "1",
                              "a\r\n\nevent: forged");
                          assertThatThrownBy(() -> events.send("a\nb", ""))
                              .hasMessageContaining("line end");
                          events.loop().setTimeout(events::close, 40_000);
                        }));
    run(
        router,
        app ->
            assertThat(
                    ask(app, "GET", "/", "Last-Event-ID", "4", "Accept-Encoding", "gzip")
                        .await()
                        .text())
                .isEqualTo(
                    "event: news\nid: 41\ndata: a\ndata: \ndata: event: forged\n\n:\n\n:\n\n"));
  }

  @Test
  void aClientThatLeavesOrFallsBehindClosesIt() {
    List<String> closed = new ArrayList<>();
    Router router =
        Router.create()
            .get(
                "/:kind",
                request ->
                    EventStream.open(
                        request,
                        events -> {
                          Timeout flood =
                              events
                                  .loop()
                                  .setInterval(
                                      () ->
                                          events.send(
                                              "x"
                                                  .repeat(
                                                      request.param("kind").equals("behind")
                                                          ? 100_000
                                                          : 1)),
                                      10);
                          events
                              .onClose(flood::clear)
                              .onClose(() -> closed.add(request.param("kind")));
                        }));
    run(
        router,
        app -> {
          app.client().get(app.uri("/left")).await().body().close();
          app.client().get(app.uri("/behind")).await();
          app.client().loop().delay(Duration.ofSeconds(10)).await();

          assertThat(closed).containsExactlyInAnyOrder("left", "behind");
        });
  }
}
