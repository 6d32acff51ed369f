package dev.gyre.http.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A CA, and a certificate from it for localhost, 127.0.0.1 and ::1. Made once for each JVM. */
public final class Certificates {
  static final String PASSWORD = "secret";
  static final String LOCAL_NAMES = "subjectAltName=DNS:localhost,IP:127.0.0.1,IP:::1";
  static final String AUTHORITY = "basicConstraints=critical,CA:TRUE";

  private static final Path FOLDER = newFolder();

  static {
    issue("ca", null, 2, AUTHORITY);
    issue("localhost", "ca", 2, LOCAL_NAMES);
    openssl(
        "pkcs12 -export -in localhost.pem -inkey localhost.key -out localhost.p12 -passout pass:"
            + PASSWORD);
  }

  private Certificates() {}

  public static TlsContext server() {
    return as("localhost").build();
  }

  public static TlsContext client() {
    return trusting().build();
  }

  public static Path caFile() {
    return file("ca.pem");
  }

  public static Path certificateFile() {
    return file("localhost.pem");
  }

  public static Path keyFile() {
    return file("localhost.key");
  }

  public static SSLContext jdkClient() {
    try {
      KeyStore roots = KeyStore.getInstance("PKCS12");
      roots.load(null, null);
      roots.setCertificateEntry("ca", PemFile.read(caFile()).certificates().getFirst());
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(roots);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException failure) {
      throw new IllegalStateException(failure);
    }
  }

  public static SSLContext jdkServer() {
    try {
      KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
      keys.init(keyStore(), PASSWORD.toCharArray());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static KeyStore keyStore() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(file("localhost.p12").toFile(), PASSWORD.toCharArray());
  }

  static TlsContext.Builder trusting() {
    return TlsContext.builder().trust(caFile());
  }

  /** Has the identity that was issued as {@code name}, and trusts the CA. */
  static TlsContext.Builder as(String name) {
    return trusting().identity(file(name + ".pem"), file(name + ".key"));
  }

  static Path file(String name) {
    return FOLDER.resolve(name);
  }

  /** Makes NAME.pem and NAME.key unless they exist. With no issuer it is self-signed. */
  static String issue(String name, String issuer, int days, String extension) {
    if (!Files.exists(file(name + ".pem"))) {
      openssl(
          "req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout %1$s.key -out %1$s.csr -subj /CN=%1$s -addext %2$s"
              .formatted(name, extension));
      String signer =
          issuer == null
              ? "-key " + name + ".key"
              : "-CA %1$s.pem -CAkey %1$s.key".formatted(issuer);
      openssl(
          "x509 -req -in %1$s.csr -out %1$s.pem -copy_extensions copy -days %2$d %3$s"
              .formatted(name, days, signer));
    }
    return name;
  }

  /** Runs in the folder of the files. */
  static void openssl(String arguments) {
    List<String> command = new ArrayList<>(List.of("openssl"));
    command.addAll(List.of(arguments.split(" ")));
    try {
      Process process =
          new ProcessBuilder(command).directory(FOLDER.toFile()).redirectErrorStream(true).start();
      process.getOutputStream().close();
      try (var output = process.getInputStream()) {
        String said = new String(output.readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
          throw new IllegalStateException(command + " failed: " + said);
        }
      }
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException("Cannot run openssl", failure);
    }
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("target")), "certificates")
          .toAbsolutePath();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
