package dev.gyre.node.tls;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.http.tls.trust.Authorities;
import dev.gyre.http.tls.trust.SecurityLevel;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Who this end is and what it negotiates. It makes the engine of each connection. */
public final class SecureContext {
  /**
   * Empty groups or schemes leave the defaults of the JDK.
   *
   * @param primeBits the least size of a server's Diffie-Hellman prime; with null it uses none
   * @param resumableSeconds with 0 no session can be resumed
   */
  public record Choices(
      List<String> versions,
      CipherList ciphers,
      List<String> groups,
      List<String> signatureSchemes,
      boolean prefersOwnOrder,
      @Nullable Integer primeBits,
      int resumableSeconds) {}

  /**
   * Where a client's session is kept. The JDK looks one up by its context and the peer's name, so
   * each line of connections has a name that is made up for it.
   */
  public record Resumption(SSLContext jdk, List<Identity> own, String peer) {}

  private static final AtomicLong PEERS = new AtomicLong();
  private static final int MOST_CLIENT_SESSIONS = 512;

  private final List<Identity> own;
  private final Identities identities;
  private final Authorities authorities;
  private final Choices choices;
  private final SSLContext jdk;
  private final List<String> suites;

  public SecureContext(List<Identity> own, Authorities authorities, Choices choices) {
    own.forEach(identity -> identity.requireStrength(choices.ciphers.level()));
    identities =
        new Identities(own.stream().map(identity -> identity.completedFrom(authorities)).toList());
    this.own = own;
    this.authorities = authorities;
    this.choices = choices;
    jdk = create(identities, authorities);
    jdk.getServerSessionContext().setSessionTimeout(choices.resumableSeconds);
    jdk.getClientSessionContext().setSessionCacheSize(MOST_CLIENT_SESSIONS);
    suites = choices.ciphers.suites().stream().filter(suitesOf(jdk)::contains).toList();
  }

  /** Those that the JDK's security properties allow. */
  public static List<String> availableSuites() {
    return suitesOf(create(new Identities(List.of()), new Authorities(List.of())));
  }

  public SecurityLevel level() {
    return choices.ciphers.level();
  }

  /** Takes up {@code offered}, unless it would make this end someone else. */
  public Resumption resumption(@Nullable Resumption offered) {
    return offered != null && offered.own.equals(own)
        ? offered
        : new Resumption(jdk, own, Long.toString(PEERS.incrementAndGet()));
  }

  public SSLEngine clientEngine(
      @Nullable String serverName, List<String> protocols, int leastPrimeBits, Resumption from) {
    SSLParameters parameters = parameters(suites, protocols, leastPrimeBits);
    try {
      parameters.setServerNames(
          serverName == null ? List.of() : List.of(new SNIHostName(serverName)));
    } catch (IllegalArgumentException _) {
      // The JDK sends no name that has, say, an underscore. Most servers do without one.
    }
    return setUp(from.jdk.createSSLEngine(from.peer, 0), true, parameters);
  }

  public SSLEngine serverEngine(List<String> protocols, boolean wantsCertificate, boolean needsIt) {
    List<String> served =
        suites.stream()
            .filter(suite -> choices.primeBits != null || !suite.startsWith("TLS_DHE_"))
            .toList();
    SSLParameters parameters =
        parameters(served, protocols, requireNonNullElse(choices.primeBits, 0));
    if (wantsCertificate && needsIt) {
      parameters.setNeedClientAuth(true);
    } else {
      parameters.setWantClientAuth(wantsCertificate);
    }
    parameters.setUseCipherSuitesOrder(choices.prefersOwnOrder);
    // The JDK cannot stop issuing tickets, but their keys end with the context that made them.
    SSLContext issuer = choices.resumableSeconds > 0 ? jdk : create(identities, authorities);
    return setUp(issuer.createSSLEngine(), false, parameters);
  }

  private SSLParameters parameters(
      List<String> offered, List<String> protocols, int leastPrimeBits) {
    SSLParameters parameters =
        new SSLParameters(offered.toArray(String[]::new), choices.versions.toArray(String[]::new));
    parameters.setApplicationProtocols(protocols.toArray(String[]::new));
    if (!choices.groups.isEmpty()) {
      parameters.setNamedGroups(choices.groups.toArray(String[]::new));
    }
    if (!choices.signatureSchemes.isEmpty()) {
      parameters.setSignatureSchemes(choices.signatureSchemes.toArray(String[]::new));
    }
    parameters.setAlgorithmConstraints(new KeyExchangeLimits(level(), leastPrimeBits));
    return parameters;
  }

  private static SSLEngine setUp(SSLEngine engine, boolean isClient, SSLParameters parameters) {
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
