package dev.gyre.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.json.JsonMapper;

/**
 * What each web framework serves: a user as JSON among 100 routes, and a folder under /files. The
 * arguments are the port, the folder, and for HTTPS a PKCS#12 file.
 */
record Site(int port, Path folder, Optional<Path> keyFile) {
  static final String HOST = "127.0.0.1";
  static final String PASSWORD = "benchmark";
  static final JsonMapper MAPPER = new JsonMapper();

  /** The one that is asked for is in the middle, for the routers that try them in order. */
  static final List<String> COLLECTIONS =
      IntStream.range(0, 100).mapToObj(n -> n == 50 ? "/users" : "/things" + n).toList();

  public record User(long id, String name, String email, boolean active) {}

  static Site of(String[] args) {
    return new Site(
        Integer.parseInt(args[0]),
        Path.of(args[1]),
        Stream.of(args).skip(2).findFirst().map(Path::of));
  }

  static User user(long id) {
    return new User(id, "User " + id, "user@example.com", true);
  }

  static byte[] json(String id) {
    return MAPPER.writeValueAsBytes(user(Long.parseLong(id)));
  }

  InetSocketAddress address() {
    return new InetSocketAddress(InetAddress.ofLiteral(HOST), port);
  }

  KeyStore keys() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(keyFile.orElseThrow().toFile(), PASSWORD.toCharArray());
  }

  SSLContext sslContext() throws IOException, GeneralSecurityException {
    KeyManagerFactory identity = KeyManagerFactory.getInstance("SunX509");
    identity.init(keys(), PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(identity.getKeyManagers(), null, null);
    return context;
  }
}
