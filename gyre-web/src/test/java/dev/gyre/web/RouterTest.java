package dev.gyre.web;

import static dev.gyre.web.Apps.ask;
import static dev.gyre.web.Apps.header;
import static dev.gyre.web.Apps.run;
import static dev.gyre.web.Apps.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.Reply;
import dev.gyre.http.Response;
import dev.gyre.loop.Promise;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RouterTest {
  @Test
  void theMostSpecificRouteWinsInAnyOrder() {
    Router router =
        Router.create()
            .get("/users/*rest", request -> Response.text("rest " + request.param("rest")))
            .get("/users/:id", request -> Response.text("id " + request.param("id")))
            .get("/users/me", _ -> Response.text("me"))
            .delete("/users/:n", request -> Response.text("gone " + request.longParam("n")))
            .get("/", _ -> Response.text("root"));
    run(
        router,
        app -> {
          assertThat(
                  Stream.of(
                          "/users/me",
                          "/users/%6De/",
                          "/users/a%2Fb+%C3%A9",
                          "/users/me/x",
                          "/users",
                          "/",
                          "/other",
                          "/users//",
                          "/users/..",
                          "/users/%ff",
                          "/users/%")
                      .map(path -> said(ask(app, "GET", path))))
              .containsExactly(
                  "200 me",
                  "200 me",
                  "200 id a/b+é",
                  "200 rest me/x",
                  "200 rest",
                  "200 root",
                  "404 Not Found",
                  "404 Not Found",
                  "404 Not Found",
                  "400 The path is not percent-encoded UTF-8",
                  "400 The path is not percent-encoded UTF-8");
          assertThat(said(ask(app, "DELETE", "/users/me")))
              .isEqualTo("400 The path parameter \"n\" must be a whole number");
          assertThat(header(ask(app, "HEAD", "/"), "Content-Length")).isEqualTo("4");
          assertThat(said(ask(app, "PUT", "/users/me"))).isEqualTo("405 Method Not Allowed");
          assertThat(header(ask(app, "OPTIONS", "/users/me"), "Allow"))
              .isEqualTo("DELETE, GET, HEAD, OPTIONS");
        });
  }

  @Test
  void noSpellingGoesRoundAGroupsFilter() {
    Router router =
        Router.create()
            .get("/files/*", request -> Response.text(request.param("")))
            .group(
                "/files/private",
                group ->
                    group.get("/*", _ -> Response.text("secret")).use((_, _) -> Response.of(401)));
    run(
        router,
        app ->
            assertThat(
                    Stream.of(
                            "/files/private/a",
                            "/files/%70rivate/a",
                            "/files/private%2Fa",
                            "/files//private/a",
                            "/files/./private/a",
                            "/files/x/%2e%2e/private/a")
                        .map(path -> ask(app, "GET", path).await().status()))
                .containsExactly(401, 401, 404, 404, 404, 404));
  }

  @Test
  void exceptionsAreAnsweredInsideTheFilters() {
    Router router =
        Router.create()
            .use(
                (request, next) ->
                    next.handle(request).map(response -> response.withHeader("Seen", "yes")))
            .onError(
                Exception.class,
                (_, thrown) -> Response.text("any " + thrown.getMessage()).withStatus(500))
            .get(
                "/late",
                Endpoint.async(
                    request ->
                        Promise.<Response>reject(request.loop(), new IOException("late")).await()))
            .post(
                "/large",
                request -> Reply.when(request.http().bytes(1).then(_ -> Response.of(204))))
            .group(
                "/a",
                group ->
                    group
                        .onError(
                            IOException.class,
                            (request, _) ->
                                Response.text(request.route().orElseThrow()).withStatus(502))
                        .get(
                            "/:b",
                            _ -> {
                              throw new FileNotFoundException();
                            }));
    run(
        router,
        app -> {
          assertThat(said(app.get("/late"))).isEqualTo("500 any late");
          assertThat(said(app.get("/a/1"))).isEqualTo("502 /a/:b");
          assertThat(app.post("/large", "a/b", "12").await().status()).isEqualTo(413);
          assertThat(
                  Stream.of("/late", "/a/1", "/none", "/large")
                      .map(path -> header(app.get(path), "Seen")))
              .containsOnly("yes");
        });
  }

  @Test
  void theTestHelperFailsOnAnUnansweredExceptionOrAFailedScript() {
    Router router =
        Router.create()
            .get(
                "/",
                _ -> {
                  throw new IOException("broken");
                });

    assertThatThrownBy(() -> run(router, app -> app.get("/").await()))
        .hasRootCauseMessage("broken");
    assertThatThrownBy(() -> run(router, _ -> assertThat("a").isEqualTo("b")))
        .hasStackTraceContaining("expected: \"b\"");
  }

  @Test
  void mistakesInRoutesAreRefusedAtOnce() {
    Endpoint none = _ -> Response.of(204);
    for (String path : List.of("users", "/users/{id}", "/*/a", "/:a/:a", "/:a.json", "/:")) {
      assertThatThrownBy(() -> Router.create().get(path, none), path)
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThatThrownBy(Router.create().get("/:a", none).get("/:b", none)::build)
        .hasMessageContaining("/:a and /:b");
  }

  @Test
  void queriesFormsAndCookiesAreDecoded() {
    Router router =
        Router.create()
            .get(
                "/",
                request -> Response.text(request.query().getLong("n", 7) + " " + request.query()))
            .post(
                "/",
                Endpoint.async(
                    request ->
                        Cookie.of("who", request.form().await().required("name"))
                            .withMaxAge(Duration.ofHours(1))
                            .setOn(Response.of(204))))
            .get("/who", request -> Response.text(request.cookie("who").orElse("nobody")));
    String form = "application/x-www-form-urlencoded; charset=UTF-8";
    run(
        router,
        app -> {
          assertThat(said(app.get("/?a=1+2&&a=%26&b&c=x=y")))
              .isEqualTo("200 7 {a=[1 2, &], b=[], c=[x=y]}");
          assertThat(said(app.get("/?n=x")))
              .isEqualTo("400 The query parameter \"n\" must be a whole number");
          assertThat(said(app.get("/?a=%E9")))
              .isEqualTo("400 The query parameter \"a\" is not percent-encoded UTF-8");
          assertThat(said(app.get("/?" + "a&".repeat(1001)))).contains("400", "at most 1000");
          assertThat(header(app.post("/", form, "name=é+%3B%0D"), "Set-Cookie"))
              .isEqualTo("who=%C3%A9%20%3B%0D; HttpOnly; Path=/; SameSite=Lax; Max-Age=3600");
          assertThat(said(app.post("/", form, "a=b")))
              .isEqualTo("400 The form field \"name\" is missing");
          assertThat(app.post("/", "text/plain", "name=a").await().status()).isEqualTo(415);
          assertThat(said(ask(app, "GET", "/who", "Cookie", "odd; x=%; who=\"%C3%A9+%3B\"; who=2")))
              .isEqualTo("200 é+;");
        });
  }
}
