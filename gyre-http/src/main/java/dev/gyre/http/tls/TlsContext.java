package dev.gyre.http.tls;

import dev.gyre.http.tls.trust.Authorities;
import dev.gyre.http.tls.trust.Authority;
import dev.gyre.http.tls.trust.ChainCheck;
import dev.gyre.http.tls.trust.Revocations;
import dev.gyre.http.tls.trust.SecurityLevel;
import dev.gyre.loop.net.address.IpLiterals;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Who this end is, whom it trusts and what it negotiates. Immutable and safe to share between
 * loops. Connections of one context can resume each other's sessions.
 *
 * {@snippet :
 * TlsContext server = TlsContext.builder().identity(Path.of("chain.pem"), Path.of("key.pem")).build();
 * }
 */
public final class TlsContext {
  /** Whether a server asks its clients for a certificate. One that is sent must be trusted. */
  public enum ClientCertificates {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  /** A version of the protocol. */
  public enum Version {
    TLS_1_2("TLSv1.2"),
    TLS_1_3("TLSv1.3");

    private final String jdkName;

    Version(String jdkName) {
      this.jdkName = jdkName;
    }
  }

  private static final class Defaults {
    static final TlsContext CLIENT = builder().build();
  }

  private final SSLContext jdk;
  private final String[] versions;
  private final String[] applicationProtocols;
  private final List<String> defaultProtocols;
  private final ClientCertificates clientCertificates;
  private final Map<String, TlsContext> hosts;
  private final Duration handshakeTimeout;

  private TlsContext(Builder builder, SSLContext jdk) {
    this.jdk = jdk;
    versions = builder.versions.stream().map(version -> version.jdkName).toArray(String[]::new);
    applicationProtocols = builder.applicationProtocols.toArray(String[]::new);
    defaultProtocols = List.of();
    clientCertificates = builder.clientCertificates;
    hosts = Map.copyOf(builder.hosts);
    handshakeTimeout = builder.handshakeTimeout;
  }

  private TlsContext(TlsContext other, List<String> defaultProtocols) {
    jdk = other.jdk;
    versions = other.versions;
    applicationProtocols = other.applicationProtocols;
    this.defaultProtocols = defaultProtocols;
    clientCertificates = other.clientCertificates;
    hosts = other.hosts;
    handshakeTimeout = other.handshakeTimeout;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Trusts the JDK's roots, and has no identity. */
  public static TlsContext defaultClient() {
    return Defaults.CLIENT;
  }

  /**
   * This context, with these protocols for ALPN wherever its builder named none. Unlike those, they
   * are no condition: a client that offers none of them is still served. Sessions are shared.
   */
  public TlsContext orApplicationProtocols(String... protocols) {
    return new TlsContext(this, checkedProtocols(protocols));
  }

  Duration handshakeTimeout() {
    return handshakeTimeout;
  }

  SSLEngine serverEngine(@Nullable String serverName) {
    TlsContext chosen = serverName == null ? this : forHost(canonical(serverName));
    SSLEngine engine = chosen.jdk.createSSLEngine();
    engine.setUseClientMode(false);
    SSLParameters parameters = chosen.parametersOf(engine);
    if (chosen.clientCertificates == ClientCertificates.REQUIRED) {
      parameters.setNeedClientAuth(true);
    } else {
      parameters.setWantClientAuth(chosen.clientCertificates == ClientCertificates.OPTIONAL);
    }
    engine.setSSLParameters(parameters);
    if (chosen.applicationProtocols.length == 0 && !defaultProtocols.isEmpty()) {
      engine.setHandshakeApplicationProtocolSelector(
          (_, offered) ->
              defaultProtocols.stream().filter(offered::contains).findFirst().orElse(""));
    }
    return engine;
  }

  SSLEngine clientEngine(String host, int port) {
    boolean bracketed = host.startsWith("[") && host.endsWith("]");
    String name = canonical(bracketed ? host.substring(1, host.length() - 1) : host);
    SSLEngine engine = jdk.createSSLEngine(name, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = parametersOf(engine);
    parameters.setServerNames(indicationOf(name));
    if (applicationProtocols.length == 0) {
      parameters.setApplicationProtocols(defaultProtocols.toArray(String[]::new));
    }
    engine.setSSLParameters(parameters);
    return engine;
  }

  /** Left to itself, the JDK would not send a name that has no dot. */
  private static List<SNIServerName> indicationOf(String host) {
    try {
      return IpLiterals.parse(host) == null ? List.of(new SNIHostName(host)) : List.of();
    } catch (IllegalArgumentException _) {
      // Not a name that SNI can carry. Verification will say so, if it is on.
      return List.of();
    }
  }

  private TlsContext forHost(String name) {
    int dot = name.indexOf('.');
    TlsContext wildcard = dot > 0 ? hosts.getOrDefault("*" + name.substring(dot), this) : this;
    return hosts.getOrDefault(name, wildcard);
  }

  private SSLParameters parametersOf(SSLEngine engine) {
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setProtocols(versions);
    parameters.setApplicationProtocols(applicationProtocols);
    return parameters;
  }

  private static List<String> checkedProtocols(String... protocols) {
    for (String protocol : protocols) {
      if (protocol.isEmpty() || protocol.length() > 255) {
        throw new IllegalArgumentException("A protocol's name takes 1 to 255 characters");
      }
    }
    return List.of(protocols);
  }

  private static String canonical(String host) {
    return (host.endsWith(".") ? host.substring(0, host.length() - 1) : host)
        .toLowerCase(Locale.ROOT);
  }

  /**
   * Methods that take a file read it at once, blocking. They throw UncheckedIOException if they
   * cannot, and IllegalArgumentException if its contents are unusable.
   */
  public static final class Builder {
    private final List<Authority> trusted = new ArrayList<>();
    private final Map<String, TlsContext> hosts = new HashMap<>();
    private KeyManager[] identity = {};
    private List<Version> versions = List.of(Version.TLS_1_3, Version.TLS_1_2);
    private List<String> applicationProtocols = List.of();
    private ClientCertificates clientCertificates = ClientCertificates.NONE;
    private Duration handshakeTimeout = Duration.ofMinutes(2);
    private boolean verifies = true;

    private Builder() {}

    /** This end's certificate, followed by its issuers, and its key. They may be one PEM file. */
    public Builder identity(Path chain, Path key) {
      return identity(PemIdentity.read(chain, key, null));
    }

    /** As {@link #identity(Path, Path)}, for a key in encrypted PKCS#8. */
    public Builder identity(Path chain, Path key, char[] password) {
      return identity(PemIdentity.read(chain, key, password));
    }

    /** Takes this end's identity from the keys of a loaded store. */
    public Builder identity(KeyStore store, char[] keyPassword) {
      try {
        boolean hasKey = false;
        for (String alias : Collections.list(store.aliases())) {
          hasKey |= store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class);
        }
        if (!hasKey) {
          throw new IllegalArgumentException("The key store holds no private key");
        }
        // Unlike PKIX, this one decrypts the keys once and now, not in every handshake.
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(store, keyPassword);
        identity = factory.getKeyManagers();
        return this;
      } catch (GeneralSecurityException failure) {
        throw new IllegalArgumentException(
            "Cannot read the key store's keys: is it loaded, and the password right?", failure);
      }
    }

    private Builder identity(PemIdentity pem) {
      char[] password = {};
      KeyStore store = emptyStore();
      try {
        store.setKeyEntry("key", pem.key(), password, pem.chain().toArray(Certificate[]::new));
      } catch (GeneralSecurityException failure) {
        throw new IllegalArgumentException("Unusable identity: " + failure.getMessage(), failure);
      }
      return identity(store, password);
    }

    /** Trusts the certificates of a PEM file, in place of the JDK's roots. Calls add up. */
    public Builder trust(Path certificates) {
      trusted.addAll(PemFile.read(certificates).authorities());
      return this;
    }

    /** As {@link #trust(Path)}, for the certificates of a loaded store. */
    public Builder trust(KeyStore store) {
      int before = trusted.size();
      try {
        for (String alias : Collections.list(store.aliases())) {
          if (store.getCertificate(alias) instanceof X509Certificate certificate) {
            trusted.add(Authority.of(certificate));
          }
        }
      } catch (GeneralSecurityException failure) {
        throw new IllegalArgumentException("The key store is not loaded", failure);
      }
      if (trusted.size() == before) {
        throw new IllegalArgumentException("The key store holds no certificate");
      }
      return this;
    }

    /** The protocols to offer or accept by ALPN, the most wanted first. */
    public Builder applicationProtocols(String... protocols) {
      applicationProtocols = checkedProtocols(protocols);
      return this;
    }

    public Builder clientCertificates(ClientCertificates policy) {
      clientCertificates = policy;
      return this;
    }

    /**
     * Serves clients that ask for {@code name} by SNI with another context. In {@code
     * *.example.com} the star stands for one label; an exact name wins. All other clients get the
     * context being built, whose handshake timeout applies to all.
     */
    public Builder host(String name, TlsContext context) {
      if (name.isEmpty() || name.indexOf('*', name.startsWith("*.") ? 1 : 0) >= 0) {
        throw new IllegalArgumentException("Not a host name, or *. and one: '" + name + "'");
      }
      hosts.put(canonical(name), context);
      return this;
    }

    /** The versions to allow. The default is both. */
    public Builder versions(Version... allowed) {
      if (allowed.length == 0) {
        throw new IllegalArgumentException("At least one version must be allowed");
      }
      versions = List.of(allowed);
      return this;
    }

    /** The default is 120 seconds. */
    public Builder handshakeTimeout(Duration limit) {
      if (!limit.isPositive()) {
        throw new IllegalArgumentException("The handshake timeout must be positive: " + limit);
      }
      handshakeTimeout = limit;
      return this;
    }

    /** Accepts any certificate for any name, so anyone on the path can pose as the peer. */
    public Builder dangerouslySkipVerification() {
      verifies = false;
      return this;
    }

    public TlsContext build() {
      try {
        SSLContext jdk = SSLContext.getInstance("TLS");
        jdk.init(identity, new TrustManager[] {new Verifier(verifies ? judge() : null)}, null);
        return new TlsContext(this, jdk);
      } catch (GeneralSecurityException failure) {
        throw new IllegalStateException("The JDK cannot set TLS up", failure);
      }
    }

    private ChainCheck judge() throws GeneralSecurityException {
      Authorities roots = new Authorities(trusted.isEmpty() ? Authority.bundled() : trusted);
      return new ChainCheck(roots, Revocations.NONE, SecurityLevel.DEFAULT, true);
    }

    /** JKS, because PKCS12 would stretch a password for a store that never leaves memory. */
    private static KeyStore emptyStore() {
      try {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
      } catch (IOException | GeneralSecurityException failure) {
        throw new IllegalStateException("The JDK cannot make a key store", failure);
      }
    }
  }
}
