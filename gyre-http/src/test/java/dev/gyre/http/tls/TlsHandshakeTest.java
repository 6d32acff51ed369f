package dev.gyre.http.tls;

import static dev.gyre.http.tls.Certificates.AUTHORITY;
import static dev.gyre.http.tls.Certificates.LOCAL_NAMES;
import static dev.gyre.http.tls.Certificates.as;
import static dev.gyre.http.tls.Certificates.client;
import static dev.gyre.http.tls.Certificates.file;
import static dev.gyre.http.tls.Certificates.issue;
import static dev.gyre.http.tls.Certificates.server;
import static dev.gyre.http.tls.Certificates.trusting;
import static dev.gyre.http.tls.Ends.run;
import static dev.gyre.http.tls.Ends.tcp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.tls.TlsContext.ClientCertificates;
import dev.gyre.http.tls.TlsContext.Version;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.net.TcpSocket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

class TlsHandshakeTest {
  private static final String OK = "established";

  @LoopTest
  void namesEachFaultOfACertificateAsNodeDoes(EventLoop loop) {
    issue("stranger", null, 2, AUTHORITY);
    issue("strangers-leaf", "stranger", 2, LOCAL_NAMES);
    issue("strangers-deputy", "stranger", 2, AUTHORITY);
    issue("strangers-grandchild", "strangers-deputy", 2, LOCAL_NAMES);
    issue("deputy", "ca", 2, AUTHORITY);
    run(
        loop,
        () -> {
          Map<TlsContext, String> expected =
              Map.of(
                  as(issue("self", null, 2, LOCAL_NAMES)).build(), "DEPTH_ZERO_SELF_SIGNED_CERT",
                  as(issue("expired", "ca", -1, LOCAL_NAMES)).build(), "CERT_HAS_EXPIRED",
                  as("strangers-leaf").build(), "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
                  chain("strangers-leaf", "stranger"), "SELF_SIGNED_CERT_IN_CHAIN",
                  chain("strangers-grandchild", "strangers-deputy"),
                      "UNABLE_TO_GET_ISSUER_CERT_LOCALLY",
                  as(issue("for-clients", "ca", 2, "extendedKeyUsage=clientAuth")).build(),
                      "CERT_REJECTED",
                  as(issue("other", "ca", 2, "subjectAltName=DNS:other.test")).build(),
                      "ERR_TLS_CERT_ALTNAME_INVALID",
                  chain(issue("grandchild", "deputy", 2, LOCAL_NAMES), "deputy"), OK);
          TlsContext reckless = TlsContext.builder().dangerouslySkipVerification().build();
          expected.forEach(
              (server, code) -> {
                for (Version version : Version.values()) {
                  assertThat(
                          outcomes(loop, trusting().versions(version).build(), server, "localhost")
                              .getFirst())
                      .isEqualTo(code);
                }
                assertThat(outcomes(loop, reckless, server, "localhost")).containsOnly(OK);
              });
          assertThat(outcomes(loop, TlsContext.defaultClient(), server(), "localhost").getFirst())
              .isEqualTo("UNABLE_TO_VERIFY_LEAF_SIGNATURE");
        });
  }

  @LoopTest
  void holdsATrustedCertificateToItsOwnDatesAndLimits(EventLoop loop) {
    String limit = AUTHORITY + " -addext nameConstraints=critical,permitted;DNS:";
    Map<String, String> expected =
        Map.of(
            issue("lapsed", null, -1, AUTHORITY), "CERT_HAS_EXPIRED",
            issue("for-here", null, 2, limit + "localhost"), OK,
            issue("for-elsewhere", null, 2, limit + ".a.test"), "CERT_REJECTED",
            issue("deputy-for-elsewhere", "ca", 2, limit + ".a.test"), "CERT_REJECTED",
            issue("no-authority", null, 2, "basicConstraints=CA:FALSE"), "CERT_REJECTED",
            issue("deputy", "ca", 2, AUTHORITY), OK);
    Certificates.openssl("x509 -in ca.pem -addreject serverAuth -out rejected.pem");
    run(
        loop,
        () -> {
          expected.forEach(
              (root, code) -> {
                TlsContext server = as(issue("under-" + root, root, 2, LOCAL_NAMES)).build();
                assertThat(verdict(loop, root, server)).as(root).isEqualTo(code);
              });
          assertThat(verdict(loop, "localhost", server())).isEqualTo(OK);
          assertThat(verdict(loop, "rejected", server())).isEqualTo("CERT_REJECTED");
        });
  }

  @LoopTest
  void verifiesAddressesAndSendsNoNameForThem(EventLoop loop) {
    run(
        loop,
        () -> {
          for (String host : List.of("127.0.0.1", "::1", "[::1]")) {
            try (Ends<TlsSocket> ends = tcp(loop).secure(client(), server(), host)) {
              assertThat(ends.server().serverName()).isEmpty();
            }
          }
          for (String host : List.of("127.0.0.2", "under_score")) {
            assertThat(outcomes(loop, client(), server(), host).getFirst())
                .isEqualTo("ERR_TLS_CERT_ALTNAME_INVALID");
          }
        });
  }

  @LoopTest
  void choosesAContextByHostName(EventLoop loop) {
    TlsContext server =
        as("localhost")
            .host("*.a.test", as(issue("wild", "ca", 2, "subjectAltName=DNS:*.a.test")).build())
            .host("WWW.a.test", as(issue("www", "ca", 2, "subjectAltName=DNS:www.a.test")).build())
            .build();
    TlsContext client = TlsContext.builder().dangerouslySkipVerification().build();
    run(
        loop,
        () ->
            Map.of(
                    "x.a.test",
                    "wild",
                    "www.A.test.",
                    "www",
                    "a.test",
                    "localhost",
                    "y.x.a.test",
                    "localhost",
                    "127.0.0.1",
                    "localhost")
                .forEach(
                    (host, subject) -> {
                      try (Ends<TlsSocket> ends = tcp(loop).secure(client, server, host)) {
                        assertThat(subjectSeenBy(ends.client())).isEqualTo("CN=" + subject);
                      }
                    }));
  }

  @LoopTest
  void agreesOnAProtocolAndAVersionOrSendsAnAlert(EventLoop loop) {
    TlsContext server =
        as("localhost").applicationProtocols("a", "b").versions(Version.TLS_1_3).build();
    run(
        loop,
        () -> {
          try (Ends<TlsSocket> ends =
              tcp(loop)
                  .secure(trusting().applicationProtocols("b", "a").build(), server, "localhost")) {
            assertThat(ends.client().applicationProtocol()).contains("a");
            assertThat(ends.server().applicationProtocol()).contains("a");
          }
          try (Ends<TlsSocket> ends = tcp(loop).secure(client(), server, "localhost")) {
            assertThat(ends.server().applicationProtocol()).isEmpty();
          }
          assertThat(
                  outcomes(loop, trusting().applicationProtocols("c").build(), server, "localhost"))
              .containsExactly(
                  "ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL", "ERR_SSL_HANDSHAKE_FAILURE");
          assertThat(
                  outcomes(loop, trusting().versions(Version.TLS_1_2).build(), server, "localhost"))
              .containsExactly("ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION", "ERR_SSL_HANDSHAKE_FAILURE");
        });
  }

  @LoopTest
  void asksForClientCertificates(EventLoop loop) {
    TlsContext known = as(issue("for-clients", "ca", 2, "extendedKeyUsage=clientAuth")).build();
    TlsContext expired = as(issue("expired", "ca", -1, LOCAL_NAMES)).build();
    run(
        loop,
        () -> {
          for (Version version : Version.values()) {
            TlsContext.Builder server = as("localhost").versions(version);
            TlsContext optional = server.clientCertificates(ClientCertificates.OPTIONAL).build();
            TlsContext required = server.clientCertificates(ClientCertificates.REQUIRED).build();
            try (Ends<TlsSocket> ends = tcp(loop).secure(known, required, "localhost")) {
              assertThat(subjectSeenBy(ends.server())).isEqualTo("CN=for-clients");
            }
            try (Ends<TlsSocket> ends = tcp(loop).secure(client(), optional, "localhost")) {
              assertThat(ends.server().peerCertificates()).isEmpty();
            }
            assertThat(outcomes(loop, client(), required, "localhost").getLast())
                .isEqualTo("ERR_SSL_HANDSHAKE_FAILURE");
            assertThat(outcomes(loop, expired, optional, "localhost").getLast())
                .isEqualTo("CERT_HAS_EXPIRED");
          }
        });
  }

  @LoopTest
  void givesUpOnAPeerThatIsSilentLeavesOrSpeaksSomethingElse(EventLoop loop) {
    TlsContext hasty = as("localhost").handshakeTimeout(Duration.ofMillis(1)).build();
    run(
        loop,
        () -> {
          try (Ends<TcpSocket> ends = tcp(loop)) {
            assertThat(codeOf(TlsSocket.accept(ends.server(), hasty)).await())
                .isEqualTo("ERR_TLS_HANDSHAKE_TIMEOUT");
            assertThat(ends.server().isClosed()).isTrue();
          }
          try (Ends<TcpSocket> ends = tcp(loop)) {
            ends.server().end();
            assertThat(codeOf(TlsSocket.connect(ends.client(), client(), "localhost", 1)).await())
                .isEqualTo("ECONNRESET");
          }
          byte[] emptyHello = {22, 3, 1, 0, 4, 1, 0, 0, 0};
          for (byte[] junk : List.of(new byte[] {'G', 'E', 'T', ' ', '/', ' '}, emptyHello)) {
            try (Ends<TcpSocket> ends = tcp(loop)) {
              ends.client().write(ByteBuffer.wrap(junk));
              assertThat(codeOf(TlsSocket.accept(ends.server(), server())).await())
                  .isEqualTo("ERR_SSL_HANDSHAKE_FAILURE");
            }
          }
        });
  }

  @LoopTest
  void cancellingClosesTheTransport(EventLoop loop) {
    run(
        loop,
        () -> {
          try (Ends<TcpSocket> ends = tcp(loop)) {
            assertThat(TlsSocket.accept(ends.server(), server()).cancel()).isTrue();
            assertThat(ends.client().read().await()).isNull();
          }
        });
  }

  private static String verdict(EventLoop loop, String trusted, TlsContext server) {
    TlsContext client = TlsContext.builder().trust(file(trusted + ".pem")).build();
    return outcomes(loop, client, server, "localhost").getFirst();
  }

  /** The client's and the server's. */
  private static List<String> outcomes(
      EventLoop loop, TlsContext client, TlsContext server, String host) {
    try (Ends<TcpSocket> ends = tcp(loop)) {
      return Promise.all(
              loop,
              List.of(
                  codeOf(TlsSocket.connect(ends.client(), client, host, 443)),
                  codeOf(TlsSocket.accept(ends.server(), server))))
          .await();
    }
  }

  private static Promise<String> codeOf(Promise<TlsSocket> handshake) {
    return handshake.then(_ -> OK, failure -> ((TlsException) failure).code());
  }

  private static String subjectSeenBy(TlsSocket socket) {
    return socket.peerCertificates().getFirst().getSubjectX500Principal().getName();
  }

  private static TlsContext chain(String leaf, String issuer) throws IOException {
    Path both =
        Files.writeString(
            file(leaf + ".chain"),
            Files.readString(file(leaf + ".pem")) + Files.readString(file(issuer + ".pem")));
    return TlsContext.builder().identity(both, file(leaf + ".key")).build();
  }
}
