package dev.gyre.node.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * One identity for each type of key, which is its alias. As with OpenSSL, it is offered whatever
 * issuers the peer says it knows.
 */
final class Identities extends X509ExtendedKeyManager {
  private final Map<String, Identity> byType = new HashMap<>();

  Identities(List<Identity> identities) {
    identities.forEach(identity -> byType.put(identity.key().getAlgorithm(), identity));
  }

  @Override
  public X509Certificate @Nullable [] getCertificateChain(String alias) {
    Identity identity = byType.get(alias);
    return identity == null ? null : identity.chain().toArray(X509Certificate[]::new);
  }

  @Override
  public @Nullable PrivateKey getPrivateKey(String alias) {
    Identity identity = byType.get(alias);
    return identity == null ? null : identity.key();
  }

  @Override
  public @Nullable String chooseEngineClientAlias(
      String[] types, Principal[] issuers, SSLEngine engine) {
    return firstOf(types);
  }

  @Override
  public @Nullable String chooseEngineServerAlias(
      String type, Principal[] issuers, SSLEngine engine) {
    return firstOf(type);
  }

  @Override
  public @Nullable String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
    return firstOf(types);
  }

  @Override
  public @Nullable String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
    return firstOf(type);
  }

  @Override
  public String @Nullable [] getClientAliases(String type, Principal[] issuers) {
    return getServerAliases(type, issuers);
  }

  @Override
  public String @Nullable [] getServerAliases(String type, Principal[] issuers) {
    return byType.containsKey(type) ? new String[] {type} : null;
  }

  private @Nullable String firstOf(String... types) {
    return Arrays.stream(types).filter(byType::containsKey).findFirst().orElse(null);
  }
}
