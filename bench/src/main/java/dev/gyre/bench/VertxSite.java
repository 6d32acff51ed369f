package dev.gyre.bench;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PfxOptions;
import io.vertx.core.transport.Transport;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.FileSystemAccess;
import io.vertx.ext.web.handler.StaticHandler;

/** The {@link Site} on one loop of Vert.x Web, with Netty's native epoll. */
final class VertxSite {
  private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

  private VertxSite() {}

  static void main(String[] args) {
    VertxHello.turnDiagnosticsOff();
    Site site = Site.of(args);
    Vertx vertx =
        Vertx.builder()
            .with(new VertxOptions().setEventLoopPoolSize(1))
            .withTransport(Transport.EPOLL)
            .build();
    Router router = Router.router(vertx);
    router
        .get("/files/*")
        .handler(StaticHandler.create(FileSystemAccess.ROOT, site.folder().toString()));
    for (String collection : Site.COLLECTIONS) {
      router
          .get(collection + "/:id")
          .handler(
              context ->
                  context
                      .response()
                      .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                      .end(Buffer.buffer(Site.json(requireNonNull(context.pathParam("id"))))));
    }
    HttpServerOptions options = new HttpServerOptions();
    site.keyFile()
        .ifPresent(
            file ->
                options
                    .setSsl(true)
                    .setKeyCertOptions(
                        new PfxOptions().setPath(file.toString()).setPassword(Site.PASSWORD)));
    try {
      vertx.createHttpServer(options).requestHandler(router).listen(site.port(), Site.HOST).await();
    } catch (Exception failure) {
      // Its threads would keep a process alive that serves nothing.
      vertx.close().await();
      throw failure;
    }
  }
}
