package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.activej.eventloop.Eventloop;
import io.activej.http.HttpHeaderValue;
import io.activej.http.HttpHeaders;
import io.activej.http.HttpMethod;
import io.activej.http.HttpResponse;
import io.activej.http.HttpServer;
import io.activej.http.RoutingServlet;
import io.activej.http.StaticServlet;
import io.activej.http.loader.IStaticLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The {@link Site} on one loop of ActiveJ, which has no HTTP/2. */
final class ActivejSite {
  private static final HttpHeaderValue JSON =
      HttpHeaderValue.ofBytes("application/json".getBytes(UTF_8));

  private ActivejSite() {}

  static void main(String[] args) throws Exception {
    Site site = Site.of(args);
    Eventloop loop = Eventloop.builder().withCurrentThread().build();
    ExecutorService pool = Executors.newFixedThreadPool(4);
    RoutingServlet.Builder routes = RoutingServlet.builder(loop);
    routes.with(
        HttpMethod.GET,
        "/files/*",
        StaticServlet.builder(loop, IStaticLoader.ofPath(loop, pool, site.folder())).build());
    for (String collection : Site.COLLECTIONS) {
      routes.with(
          HttpMethod.GET,
          collection + "/:id",
          request ->
              HttpResponse.ok200()
                  .withHeader(HttpHeaders.CONTENT_TYPE, JSON)
                  .withBody(Site.json(request.getPathParameter("id")))
                  .toPromise());
    }
    HttpServer.Builder server = HttpServer.builder(loop, routes.build());
    if (site.keyFile().isPresent()) {
      server.withSslListenAddress(site.sslContext(), pool, site.address());
    } else {
      server.withListenAddress(site.address());
    }
    server.build().listen();
    loop.run();
  }
}
