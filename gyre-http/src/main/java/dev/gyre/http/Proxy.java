package dev.gyre.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A client's proxy. Plain requests are handed to it, and all others go through a tunnel. */
final class Proxy {
  private final URI uri;
  private final Origin origin;
  private final @Nullable String credentials;
  private final List<String> directHosts;

  Proxy(URI given, String... directHosts) {
    String authority = String.valueOf(given.getRawAuthority());
    int at = authority.lastIndexOf('@');
    uri = URI.create(given.getScheme() + "://" + authority.substring(at + 1));
    origin = Origin.of(uri);
    // Parsed on its own, as URI finds no user in an authority whose host has an underscore.
    String user =
        at < 0 ? null : URI.create("//" + authority.substring(0, at) + "@h").getUserInfo();
    credentials =
        user == null ? null : "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8));
    this.directHosts =
        Arrays.stream(directHosts)
            .map(host -> "." + host.toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", ""))
            .toList();
  }

  boolean isFor(Origin target) {
    return !target.equals(origin)
        && directHosts.stream().noneMatch(("." + target.host())::endsWith);
  }

  ClientRequest forwarding(ClientRequest request) {
    return authorized(request.through(origin));
  }

  Promise<StreamHandle> tunnelTo(Origin target, HttpClient client) {
    String address = target.hostAndPort();
    ClientRequest connect =
        ClientRequest.of("CONNECT", uri).withTarget(address).withHeader("Host", address);
    return client
        .sendOnce(authorized(connect))
        .then(
            response -> {
              if (response.status() / 100 == 2) {
                return response.upgraded();
              }
              response.body().close();
              throw new HttpException(
                  "ERR_PROXY_TUNNEL",
                  502,
                  "The proxy answered " + response.status() + " when asked for " + address);
            });
  }

  private ClientRequest authorized(ClientRequest request) {
    return credentials == null ? request : request.withHeader("Proxy-Authorization", credentials);
  }
}
