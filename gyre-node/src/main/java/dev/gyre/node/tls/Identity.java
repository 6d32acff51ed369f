package dev.gyre.node.tls;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.tls.trust.Authorities;
import dev.gyre.http.tls.trust.SecurityLevel;
import dev.gyre.node.crypto.AsymmetricKey;
import dev.gyre.node.errors.JsError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A certificate, followed by its issuers, and its private key. */
public record Identity(List<X509Certificate> chain, PrivateKey key) {
  /** With the one of {@code keys} that the chain certifies. */
  public static Identity of(List<X509Certificate> chain, List<AsymmetricKey> keys) {
    for (AsymmetricKey key : keys) {
      if (Arrays.equals(
          key.publicKey().getEncoded(), chain.getFirst().getPublicKey().getEncoded())) {
        return new Identity(chain, requireNonNull(key.privateKey()));
      }
    }
    throw JsError.error(
        "ERR_OSSL_X509_KEY_VALUES_MISMATCH",
        "error:05800074:x509 certificate routines::key values mismatch");
  }

  public static Identity ofPkcs12(byte[] file, String passphrase) {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(new ByteArrayInputStream(file), passphrase.toCharArray());
      for (String alias : Collections.list(store.aliases())) {
        if (store.getKey(alias, passphrase.toCharArray()) instanceof PrivateKey key
            && store.getCertificateChain(alias) != null) {
          return new Identity(
              Arrays.stream(store.getCertificateChain(alias))
                  .map(X509Certificate.class::cast)
                  .toList(),
              key);
        }
      }
    } catch (IOException | GeneralSecurityException unreadable) {
      throw JsError.error(
          "ERR_CRYPTO_OPERATION_FAILED",
          unreadable.getCause() instanceof UnrecoverableKeyException
              ? "mac verify failure"
              : "Unable to load PFX data: " + unreadable.getMessage());
    }
    throw JsError.error("ERR_CRYPTO_OPERATION_FAILED", "Unable to load private key from PFX data");
  }

  /** As OpenSSL, this end does not offer a key that it would refuse from a peer. */
  void requireStrength(SecurityLevel level) {
    for (X509Certificate certificate : chain) {
      String subject = certificate.getSubjectX500Principal().getName();
      if (!level.accepts(certificate.getPublicKey())) {
        boolean isOwn = certificate.equals(chain.getFirst());
        throw TlsErrors.of(isOwn ? "ee key too small" : "ca key too small", subject);
      }
    }
  }

  /** A lone certificate is sent with those of its issuers that this end knows. */
  Identity completedFrom(Authorities known) {
    return chain.size() > 1 ? this : new Identity(known.pathFrom(chain), key);
  }
}
