package dev.gyre.bench;

import io.javalin.Javalin;
import io.javalin.http.staticfiles.Location;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** The {@link Site} on Javalin. */
final class JavalinSite {
  private JavalinSite() {}

  static void main(String[] args) throws Exception {
    Site site = Site.of(args);
    SSLContext tls = site.keyFile().isPresent() ? site.sslContext() : null;
    Javalin.create(
            config -> {
              config.jetty.addConnector(
                  (server, http) -> {
                    ServerConnector connector = connector(server, http, tls);
                    connector.setHost(Site.HOST);
                    connector.setPort(site.port());
                    return connector;
                  });
              config.staticFiles.add(
                  files -> {
                    files.hostedPath = "/files";
                    files.directory = site.folder().toString();
                    files.location = Location.EXTERNAL;
                  });
              for (String collection : Site.COLLECTIONS) {
                config.routes.get(
                    collection + "/{id}",
                    context ->
                        context
                            .contentType("application/json")
                            .result(Site.json(context.pathParam("id"))));
              }
            })
        .start();
  }

  private static ServerConnector connector(
      Server server, HttpConfiguration http, @Nullable SSLContext tls) {
    if (tls == null) {
      return new ServerConnector(
          server, new HttpConnectionFactory(http), new HTTP2CServerConnectionFactory(http));
    }
    SslContextFactory.Server secure = new SslContextFactory.Server();
    secure.setSslContext(tls);
    http.addCustomizer(new SecureRequestCustomizer(false));
    return new ServerConnector(server, secure, new HttpConnectionFactory(http));
  }
}
