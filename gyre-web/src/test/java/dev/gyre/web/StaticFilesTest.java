package dev.gyre.web;

import static dev.gyre.web.Apps.ask;
import static dev.gyre.web.Apps.header;
import static dev.gyre.web.Apps.run;
import static dev.gyre.web.Apps.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaticFilesTest {
  @TempDir Path root;
  private Path site;

  @BeforeEach
  void makeSite() throws IOException {
    site = Files.createDirectories(root.resolve("site/sub")).getParent();
    Files.writeString(site.resolve("a b.mjs"), "0123456789");
    Files.writeString(site.resolve("sub/index.html"), "page");
    Files.writeString(site.resolve(".env"), "secret");
    Files.writeString(Files.createDirectory(root.resolve("site-private")).resolve("key"), "secret");
  }

  @Test
  void servesAFolder() throws IOException {
    Path link = Files.createSymbolicLink(root.resolve("current"), site);
    assertServesTheSite(StaticFiles.in(link));
  }

  @Test
  void servesTheClassPathFromAFolderOrAJar(@TempDir Path folder) throws Exception {
    Path jar = folder.resolve("site.jar");
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", root.toString(), ".");
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    for (Path entry : List.of(root, jar)) {
      try (var loader = new URLClassLoader(new URL[] {entry.toUri().toURL()}, null)) {
        Thread.currentThread().setContextClassLoader(loader);
        StaticFiles files = StaticFiles.onClassPath("/site");
        Thread.currentThread().setContextClassLoader(usual);
        assertServesTheSite(files);
        if (loader.getResource("site/.env").openConnection() instanceof JarURLConnection cached) {
          cached.getJarFile().close();
        }
      }
    }
    assertThatThrownBy(() -> StaticFiles.onClassPath("/"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aLinkCountsOnlyIfItStaysInside() throws IOException {
    Files.createSymbolicLink(site.resolve("in"), Path.of("sub/index.html"));
    Files.createSymbolicLink(site.resolve("out"), Path.of("../site-private/key"));
    Files.createSymbolicLink(site.resolve("up"), root);
    Files.createSymbolicLink(site.resolve("loop"), Path.of("loop"));
    run(
        Router.create().get("/*", StaticFiles.in(site)),
        app ->
            assertThat(
                    Stream.of("/in", "/out", "/up", "/up/site-private/key", "/loop")
                        .map(path -> app.get(path).await().status()))
                .containsExactly(200, 404, 404, 404, 404));
  }

  @Test
  void aChangedFileIsSentAgain() {
    run(
        Router.create().get("/*", StaticFiles.in(site).withMaxAge(Duration.ofMinutes(1))),
        app -> {
          var first = app.get("/sub/");
          assertThat(header(first, "Cache-Control")).isEqualTo("max-age=60");
          assertThat(
                  said(
                      ask(
                          app,
                          "GET",
                          "/sub/",
                          "If-Modified-Since",
                          header(first, "Last-Modified"))))
              .isEqualTo("304");

          Files.setLastModifiedTime(
              Files.writeString(site.resolve("sub/index.html"), "PAGE"),
              java.nio.file.attribute.FileTime.fromMillis(0));

          assertThat(said(ask(app, "GET", "/sub/", "If-None-Match", header(first, "ETag"))))
              .isEqualTo("200 PAGE");
          assertThat(
                  said(
                      ask(
                          app,
                          "GET",
                          "/sub/",
                          "If-Modified-Since",
                          header(first, "Last-Modified"))))
              .isEqualTo("200 PAGE");
        });
  }

  private static void assertServesTheSite(StaticFiles files) {
    String file = "/s/a%20b.mjs";
    run(
        Router.create().get("/s/*", files),
        app -> {
          var whole = app.get(file);
          String tag = header(whole, "ETag");

          assertThat(said(whole)).isEqualTo("200 0123456789");
          assertThat(header(whole, "Content-Type")).isEqualTo("text/javascript; charset=utf-8");
          assertThat(header(ask(app, "HEAD", file), "Content-Length")).isEqualTo("10");
          assertThat(said(ask(app, "GET", file, "If-None-Match", "\"x\", W/" + tag)))
              .isEqualTo("304");
          assertThat(said(ask(app, "GET", file, "If-Match", "\"x\""))).isEqualTo("412");
          assertThat(
                  Stream.of("2-4", "8-", "-3", "7-99", "-99", "10-", "-0", "4-2", "0-1,3-4")
                      .map(
                          range ->
                              said(
                                  ask(
                                      app,
                                      "GET",
                                      file,
                                      "Range",
                                      "bytes=" + range,
                                      "If-Range",
                                      tag))))
              .containsExactly(
                  "206 234",
                  "206 89",
                  "206 789",
                  "206 789",
                  "206 0123456789",
                  "416",
                  "416",
                  "200 0123456789",
                  "200 0123456789");
          assertThat(header(ask(app, "GET", file, "Range", "bytes=2-4"), "Content-Range"))
              .isEqualTo("bytes 2-4/10");
          assertThat(said(ask(app, "GET", file, "Range", "bytes=2-4", "If-Range", "\"old\"")))
              .isEqualTo("200 0123456789");
          assertThat(said(app.get("/s/sub/"))).isEqualTo("200 page");
          assertThat(header(app.get("/s/sub?q"), "Location")).isEqualTo("./sub/?q");
          for (String path :
              List.of(
                  "/",
                  "/.env",
                  "/%2eenv",
                  "/../site-private/key",
                  "/%2e%2e/site-private/key",
                  "/..%2fsite-private%2fkey",
                  "/sub%2f..%2f.env",
                  "/..%5csite-private%5ckey",
                  "/%252e%252e/site-private/key",
                  "//etc/passwd",
                  "/a%20b.mjs%00",
                  "/a%20b.mjs.",
                  "/a%20b.mjs::$DATA",
                  "/a%20b.mjs/",
                  "/" + "x".repeat(5000))) {
            assertThat(said(ask(app, "GET", "/s" + path))).as(path).isEqualTo("404 Not Found");
          }
        });
  }
}
