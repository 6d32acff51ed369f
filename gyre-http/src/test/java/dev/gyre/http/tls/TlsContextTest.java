package dev.gyre.http.tls;

import static dev.gyre.http.tls.Certificates.certificateFile;
import static dev.gyre.http.tls.Certificates.file;
import static dev.gyre.http.tls.Certificates.keyFile;
import static dev.gyre.http.tls.Certificates.openssl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsContextTest {
  private static final char[] PASSWORD = Certificates.PASSWORD.toCharArray();

  @ParameterizedTest
  @CsvSource({
    "genrsa -out form.key, PRIVATE KEY",
    "genrsa -traditional -out form.key, RSA PRIVATE KEY",
    "ecparam -genkey -name prime256v1 -out form.key, EC PRIVATE KEY",
    "ecparam -genkey -name secp521r1 -noout -out form.key, EC PRIVATE KEY",
    "genpkey -algorithm ed25519 -out form.key, PRIVATE KEY",
    "genrsa -aes256 -passout pass:secret -out form.key, ENCRYPTED PRIVATE KEY",
    "genpkey -algorithm ed25519 -aes128 -pass pass:secret -out form.key, ENCRYPTED PRIVATE KEY",
  })
  void servesWithEachFormOfKey(String command, String label) throws IOException {
    openssl(command);
    openssl("req -x509 -key form.key -passin pass:secret -out form.pem -subj /CN=localhost");
    assertThat(Files.readString(file("form.key"))).contains("BEGIN " + label);
    assertServes(
        TlsContext.builder()
            .identity(file("form.pem"), file("form.key"), PASSWORD)
            .trust(file("form.pem")));
  }

  @Test
  void readsOneFileAsAnEditorOnWindowsSavesIt() throws IOException {
    String text =
        "\uFEFF"
            + Files.readString(keyFile())
            + "# Renewed by Zoë\n"
            + Files.readString(certificateFile());
    Path both = Files.writeString(file("both.pem"), text.replace("\n", "\r\n"));
    assertServes(Certificates.trusting().identity(both, both));
  }

  @Test
  void readsKeyStores() throws Exception {
    KeyStore store = Certificates.keyStore();
    assertServes(TlsContext.builder().identity(store, PASSWORD).trust(store));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsContext.builder().identity(store, new char[] {'x'}))
        .withMessageContaining("password");
  }

  @Test
  void saysWhatIsWrongWithAFile() throws IOException {
    Path certificate = certificateFile();
    openssl("genrsa -traditional -out rsa.key");
    openssl("pkcs8 -topk8 -in localhost.key -passout pass:other -out locked.key");
    openssl("ec -in localhost.key -aes128 -passout pass:secret -out legacy.key");
    Path cut = Files.writeString(file("cut.pem"), Files.readString(certificate).substring(0, 99));
    assertRefused(certificate, file("ca.key"), "ca.key does not match", "localhost.pem");
    assertRefused(certificate, file("rsa.key"), "rsa.key does not match", "localhost.pem");
    assertRefused(certificate, certificate, "localhost.pem holds no PEM private key");
    assertRefused(keyFile(), certificate, "localhost.key holds no PEM certificate");
    assertRefused(certificate, file("locked.key"), "locked.key needs a password");
    assertRefused(certificate, file("legacy.key"), "legacy.key", "openssl pkcs8 -topk8");
    assertRefused(cut, keyFile(), "cut.pem lacks the line END CERTIFICATE");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsContext.builder().identity(certificate, file("locked.key"), PASSWORD))
        .withMessageContaining("password is wrong");
    assertThatThrownBy(() -> TlsContext.builder().trust(file("absent.pem")))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("absent.pem");
  }

  private static void assertRefused(Path chain, Path key, String... said) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsContext.builder().identity(chain, key))
        .withMessageContainingAll(said);
  }

  private static void assertServes(TlsContext.Builder builder) {
    TlsContext context = builder.build();
    try (EventLoop loop = EventLoop.create()) {
      Ends.run(
          loop,
          () -> {
            try (Ends<TlsSocket> ends = Ends.tcp(loop).secure(context, context, "localhost")) {
              assertThat(ends.client().peerCertificates()).hasSize(1);
            }
          });
    }
  }
}
