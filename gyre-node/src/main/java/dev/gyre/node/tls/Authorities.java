package dev.gyre.node.tls;

import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Certificates that are trusted, and the search for a path to them. */
public record Authorities(List<X509Certificate> certificates) {
  /** A peer must not be able to ask for any number of signature checks. */
  private static final int MOST_PRESENTED = 16;

  /** The JDK's roots. */
  public static List<X509Certificate> bundled() {
    try {
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init((KeyStore) null);
      return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
    } catch (GeneralSecurityException failure) {
      throw TlsErrors.of("system lib", "the JDK's roots cannot be read: " + failure.getMessage());
    }
  }

  /**
   * From the first certificate up through its issuers, as far as they are known. A trusted issuer
   * is preferred, and is followed only by trusted ones.
   */
  public List<X509Certificate> pathFrom(List<X509Certificate> presented) {
    List<X509Certificate> spare = presented.stream().limit(MOST_PRESENTED).toList();
    List<X509Certificate> path = new ArrayList<>(List.of(presented.getFirst()));
    while (!isRoot(path.getLast())) {
      Optional<X509Certificate> issuer = issuerAmong(certificates, path);
      if (issuer.isPresent()) {
        spare = List.of();
      } else {
        issuer = issuerAmong(spare, path);
      }
      if (issuer.isEmpty()) {
        break;
      }
      path.add(issuer.get());
    }
    return path;
  }

  static boolean isRoot(X509Certificate certificate) {
    return hasIssued(certificate, certificate);
  }

  /** An authority may have been certified again: the copy that lasts longest is taken. */
  private static Optional<X509Certificate> issuerAmong(
      List<X509Certificate> candidates, List<X509Certificate> path) {
    return candidates.stream()
        .filter(candidate -> hasIssued(candidate, path.getLast()) && !path.contains(candidate))
        .max(Comparator.comparing(candidate -> candidate.getNotAfter().toInstant()));
  }

  private static boolean hasIssued(X509Certificate issuer, X509Certificate certificate) {
    if (!issuer.getSubjectX500Principal().equals(certificate.getIssuerX500Principal())) {
      return false;
    }
    try {
      certificate.verify(issuer.getPublicKey());
      return true;
    } catch (GeneralSecurityException _) {
      return false;
    }
  }
}
