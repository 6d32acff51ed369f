package dev.gyre.web;

import static dev.gyre.web.Apps.ask;
import static dev.gyre.web.Apps.header;
import static dev.gyre.web.Apps.run;
import static dev.gyre.web.Apps.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommonFiltersTest {
  @Test
  void compressionServesThoseWhoAsk() {
    Router router =
        Router.create()
            .use(Compression.gzip())
            .get(
                "/:size",
                request ->
                    Response.text("x".repeat((int) request.longParam("size")))
                        .withHeader("ETag", "\"1\""))
            .get(
                "/image",
                _ -> Response.text("x".repeat(5000)).withHeader("Content-Type", "image/png"));
    run(
        router,
        app -> {
          var coded = ask(app, "GET", "/5000", "Accept-Encoding", "br, GZIP;q=0.5");
          assertThat(Stream.of("Content-Encoding", "Vary", "ETag").map(name -> header(coded, name)))
              .containsExactly("gzip", "Accept-Encoding", "W/\"1\"");
          assertThat(header(ask(app, "GET", "/500000", "Accept-Encoding", "*"), "Content-Encoding"))
              .isEqualTo("gzip");
          assertThat(header(app.get("/5000"), "Vary")).isEqualTo("Accept-Encoding");
          assertThat(
                  header(
                      ask(app, "GET", "/5000", "Accept-Encoding", "*, gzip;q=0"),
                      "Content-Encoding"))
              .isEmpty();
          app.client().setDecoding(true);
          assertThat(Stream.of("/100", "/image").map(path -> header(app.get(path), "Vary")))
              .containsOnly("");
          assertThat(app.get("/5000").await().text()).isEqualTo("x".repeat(5000));
          assertThat(app.get("/500000").await().text()).isEqualTo("x".repeat(500_000));
        });
  }

  @Test
  void corsGrantsOnlyTheNamedOriginsAndAlsoOnErrors() {
    String site = "https://site.example";
    Router router =
        Router.create()
            .group(
                "/api",
                api ->
                    api.use(Cors.allowing(site).withCredentials().exposing("ETag"))
                        .put(
                            "/a",
                            _ -> {
                              throw new WebException(409, "taken");
                            }));
    run(
        router,
        app -> {
          var preflight =
              ask(
                  app,
                  "OPTIONS",
                  "/api/a",
                  "Origin",
                  site,
                  "Access-Control-Request-Method",
                  "PUT",
                  "Access-Control-Request-Headers",
                  "x-a");
          var error = ask(app, "PUT", "/api/a", "Origin", site);
          var other = ask(app, "PUT", "/api/a", "Origin", site + ".org");

          assertThat(
                  Stream.of("Origin", "Methods", "Headers", "Credentials")
                      .map(name -> header(preflight, "Access-Control-Allow-" + name)))
              .containsExactly(site, "PUT", "x-a", "true");
          assertThat(said(error)).isEqualTo("409 taken");
          assertThat(header(error, "Access-Control-Expose-Headers")).isEqualTo("ETag");
          assertThat(header(other, "Access-Control-Allow-Origin")).isEmpty();
          assertThat(header(other, "Vary")).isEqualTo("Origin");
          assertThat(
                  ask(
                          app,
                          "OPTIONS",
                          "/api/a",
                          "Origin",
                          "null",
                          "Access-Control-Request-Method",
                          "PUT")
                      .await()
                      .status())
              .isEqualTo(403);
        });
    assertThatThrownBy(() -> Cors.allowing(site + "/")).hasMessageContaining("no path");
    assertThatThrownBy(Cors.allowingAnyOrigin()::withCredentials)
        .hasMessageContaining("name the origins");
  }

  @Test
  void theLogHasEveryRequestButNoQueryOrForgedText() {
    List<String> lines = new ArrayList<>();
    run(
        Router.create()
            .use(AccessLog.to(lines::add))
            .get("/", request -> Response.text(AccessLog.idOf(request.http()).orElseThrow())),
        app -> {
          assertThat(said(ask(app, "GET", "/?token=1", "X-Request-Id", "given-1")))
              .isEqualTo("200 given-1");
          assertThat(header(ask(app, "GET", "/no%0Ane", "X-Request-Id", "a 200 b"), "X-Request-Id"))
              .matches("[0-9a-f]{16}");
        });

    assertThat(lines)
        .satisfiesExactly(
            line -> assertThat(line).matches("2030-\\S+Z given-1 [\\d.]+ GET / 200 7 \\d+ms"),
            line -> assertThat(line).matches("\\S+ [0-9a-f]{16} \\S+ GET /no%0Ane 404 10 \\d+ms"));
  }
}
