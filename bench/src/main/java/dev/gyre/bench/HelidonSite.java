package dev.gyre.bench;

import io.helidon.common.tls.Tls;
import io.helidon.http.HeaderValues;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.WebServerConfig;
import io.helidon.webserver.staticcontent.StaticContentFeature;

/** The {@link Site} on Helidon. */
final class HelidonSite {
  private HelidonSite() {}

  static void main(String[] args) throws Exception {
    Site site = Site.of(args);
    WebServerConfig.Builder server = WebServer.builder().host(Site.HOST).port(site.port());
    server.addFeature(
        StaticContentFeature.create(
            files -> files.addPath(folder -> folder.context("/files").location(site.folder()))));
    server.routing(
        routes -> {
          for (String collection : Site.COLLECTIONS) {
            routes.get(
                collection + "/{id}",
                (request, response) ->
                    response
                        .header(HeaderValues.CONTENT_TYPE_JSON)
                        .send(Site.json(request.path().pathParameters().get("id"))));
          }
        });
    if (site.keyFile().isPresent()) {
      server.tls(Tls.builder().sslContext(site.sslContext()).build());
    }
    server.build().start();
  }
}
