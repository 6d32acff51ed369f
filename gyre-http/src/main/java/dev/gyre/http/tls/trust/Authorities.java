package dev.gyre.http.tls.trust;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The certificates that are trusted, and the search for a path to them. */
public final class Authorities {
  /** A peer must not be able to ask for any number of signature checks. */
  private static final int MOST_PRESENTED = 16;

  private final Map<X509Certificate, Authority> byCertificate = new LinkedHashMap<>();

  /** Of two entries for one certificate, the first counts. */
  public Authorities(List<Authority> trusted) {
    trusted.forEach(authority -> byCertificate.putIfAbsent(authority.certificate(), authority));
  }

  public X509Certificate[] certificates() {
    return byCertificate.keySet().toArray(X509Certificate[]::new);
  }

  /**
   * From the first certificate up through its issuers, as far as they are known. A trusted issuer
   * is preferred, and is followed only by trusted ones.
   */
  public List<X509Certificate> pathFrom(List<X509Certificate> presented) {
    List<X509Certificate> spare = presented.stream().limit(MOST_PRESENTED).toList();
    List<X509Certificate> path = new ArrayList<>(List.of(presented.getFirst()));
    while (!isRoot(path.getLast())) {
      Optional<X509Certificate> issuer = issuerAmong(List.of(certificates()), path);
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

  @Nullable Authority find(X509Certificate certificate) {
    return byCertificate.get(certificate);
  }

  static boolean isRoot(X509Certificate certificate) {
    return hasIssued(certificate, certificate);
  }

  static @Nullable Fault faultOfDates(X509Certificate certificate, Instant now) {
    if (now.isAfter(certificate.getNotAfter().toInstant())) {
      return Fault.CERT_HAS_EXPIRED;
    }
    return now.isBefore(certificate.getNotBefore().toInstant()) ? Fault.CERT_NOT_YET_VALID : null;
  }

  /** An authority may have been certified again: a copy that is valid now, and lasts, is taken. */
  private static Optional<X509Certificate> issuerAmong(
      List<X509Certificate> candidates, List<X509Certificate> path) {
    Instant now = Instant.now();
    return candidates.stream()
        .filter(candidate -> hasIssued(candidate, path.getLast()) && !path.contains(candidate))
        .max(
            Comparator.comparing((X509Certificate copy) -> faultOfDates(copy, now) == null)
                .thenComparing(copy -> copy.getNotAfter().toInstant()));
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
