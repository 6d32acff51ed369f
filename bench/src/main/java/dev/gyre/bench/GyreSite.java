package dev.gyre.bench;

import dev.gyre.http.HttpServer;
import dev.gyre.http.tls.TlsContext;
import dev.gyre.loop.EventLoop;
import dev.gyre.web.Router;
import dev.gyre.web.StaticFiles;
import dev.gyre.web.json.Json;

/** The {@link Site} on one loop of gyre-web. */
final class GyreSite {
  private GyreSite() {}

  static void main(String[] args) throws Exception {
    Site site = Site.of(args);
    Json json = Json.of(Site.MAPPER);
    Router router = Router.create().get("/files/*", StaticFiles.in(site.folder()));
    for (String collection : Site.COLLECTIONS) {
      router.get(collection + "/:id", request -> json.response(Site.user(request.longParam("id"))));
    }
    try (EventLoop loop = EventLoop.create()) {
      HttpServer server = HttpServer.create(loop, router.build());
      if (site.keyFile().isPresent()) {
        server.setTls(
            TlsContext.builder().identity(site.keys(), Site.PASSWORD.toCharArray()).build());
      }
      server.listen(site.address());
      loop.run();
    }
  }
}
