package dev.gyre.node.tls;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Who this end is and what it negotiates. It makes the engine of each connection. */
public final class SecureContext {
  /** Empty ciphers or groups leave the defaults of the JDK. */
  public record Choices(
      List<String> versions, String ciphers, List<String> groups, boolean prefersOwnOrder) {}

  private final SSLContext jdk;
  private final Choices choices;
  private final List<String> suites;

  public SecureContext(List<Identity> identities, Authorities authorities, Choices choices) {
    this.choices = choices;
    List<Identity> completed =
        identities.stream().map(own -> own.completedFrom(authorities)).toList();
    jdk = create(new Identities(completed), authorities);
    suites =
        choices.ciphers.isEmpty()
            ? suitesOf(jdk)
            : CipherSuites.select(choices.ciphers, suitesOf(jdk));
  }

  /** Those that the JDK's security properties allow. */
  public static List<String> availableSuites() {
    return suitesOf(create(new Identities(List.of()), new Authorities(List.of())));
  }

  /** Limits how long a client can resume a session. */
  public void setSessionTimeout(int seconds) {
    jdk.getServerSessionContext().setSessionTimeout(seconds);
  }

  public SSLEngine clientEngine(@Nullable String serverName, List<String> protocols) {
    SSLParameters parameters = parameters(protocols);
    try {
      parameters.setServerNames(
          serverName == null ? List.of() : List.of(new SNIHostName(serverName)));
    } catch (IllegalArgumentException _) {
      // The JDK sends no name that has, say, an underscore. Most servers do without one.
    }
    return engine(true, parameters);
  }

  public SSLEngine serverEngine(List<String> protocols, boolean wantsCertificate, boolean needsIt) {
    SSLParameters parameters = parameters(protocols);
    if (wantsCertificate && needsIt) {
      parameters.setNeedClientAuth(true);
    } else {
      parameters.setWantClientAuth(wantsCertificate);
    }
    parameters.setUseCipherSuitesOrder(choices.prefersOwnOrder);
    return engine(false, parameters);
  }

  private SSLParameters parameters(List<String> protocols) {
    SSLParameters parameters =
        new SSLParameters(suites.toArray(String[]::new), choices.versions.toArray(String[]::new));
    parameters.setApplicationProtocols(protocols.toArray(String[]::new));
    if (!choices.groups.isEmpty()) {
      parameters.setNamedGroups(choices.groups.toArray(String[]::new));
    }
    return parameters;
  }

  private SSLEngine engine(boolean isClient, SSLParameters parameters) {
    SSLEngine engine = jdk.createSSLEngine();
    engine.setUseClientMode(isClient);
    engine.setSSLParameters(parameters);
    return engine;
  }

  private static List<String> suitesOf(SSLContext jdk) {
    return Arrays.stream(jdk.getDefaultSSLParameters().getCipherSuites())
        .filter(suite -> !suite.endsWith("_SCSV"))
        .toList();
  }

  private static SSLContext create(Identities identities, Authorities authorities) {
    try {
      SSLContext jdk = SSLContext.getInstance("TLS");
      jdk.init(
          new KeyManager[] {identities}, new TrustManager[] {new LaterCheck(authorities)}, null);
      return jdk;
    } catch (GeneralSecurityException failure) {
      throw TlsErrors.of("system lib", "the JDK cannot set TLS up: " + failure.getMessage());
    }
  }
}
