package dev.gyre.http.tls.trust;

import java.security.GeneralSecurityException;
import java.security.cert.CRLReason;
import java.security.cert.X509CRL;
import java.security.cert.X509CRLEntry;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Revocation lists. Once there is any, each certificate below the anchor needs a sound one. */
public record Revocations(List<X509CRL> lists) {
  public static final Revocations NONE = new Revocations(List.of());

  private static final String SCOPE = "2.5.29.28";
  private static final String DELTA = "2.5.29.27";
  private static final Set<String> UNDERSTOOD = Set.of(SCOPE, "2.5.29.35");
  private static final int SEQUENCE = 0x30;
  private static final int POINT = 0xA0;
  private static final int ONLY_USERS = 0x81;
  private static final int ONLY_AUTHORITIES = 0x82;
  private static final int ONLY_SOME_REASONS = 0x83;
  private static final int ONLY_ATTRIBUTES = 0x85;

  @Nullable Fault faultOf(X509Certificate certificate, X509Certificate issuer, Instant now) {
    if (lists.isEmpty()) {
      return null;
    }
    X509CRL best =
        lists.stream()
            .filter(list -> isWholeListOfIssuer(list, certificate) && covers(list, certificate))
            .max(
                Comparator.comparing((X509CRL list) -> faultOf(list, issuer, now) == null)
                    .thenComparing(list -> list.getThisUpdate().toInstant())
                    .thenComparing(list -> revokes(list, certificate)))
            .orElse(null);
    if (best == null) {
      return Fault.UNABLE_TO_GET_CRL;
    }
    return revokes(best, certificate) ? Fault.CERT_REVOKED : faultOf(best, issuer, now);
  }

  private static boolean isWholeListOfIssuer(X509CRL list, X509Certificate certificate) {
    return list.getIssuerX500Principal().equals(certificate.getIssuerX500Principal())
        && list.getExtensionValue(DELTA) == null;
  }

  private static boolean revokes(X509CRL list, X509Certificate certificate) {
    X509CRLEntry entry = list.getRevokedCertificate(certificate);
    return entry != null && entry.getRevocationReason() != CRLReason.REMOVE_FROM_CRL;
  }

  private static @Nullable Fault faultOf(X509CRL list, X509Certificate issuer, Instant now) {
    Set<String> critical = list.getCriticalExtensionOIDs();
    if (critical != null && !UNDERSTOOD.containsAll(critical)) {
      return Fault.CRL_EXTENSION_UNKNOWN;
    }
    try {
      list.verify(issuer.getPublicKey());
    } catch (GeneralSecurityException _) {
      return Fault.CRL_SIGNATURE_FAILURE;
    }
    if (list.getNextUpdate() != null && now.isAfter(list.getNextUpdate().toInstant())) {
      return Fault.CRL_HAS_EXPIRED;
    }
    if (now.isBefore(list.getThisUpdate().toInstant())) {
      return Fault.CRL_NOT_YET_VALID;
    }
    return Purpose.maySignRevocations(issuer) ? null : Fault.CRL_SIGNER_UNFIT;
  }

  /** An issuer may split its revocations over lists, each silent about the others' certificates. */
  private static boolean covers(X509CRL list, X509Certificate certificate) {
    Element extension = Element.extension(list, SCOPE);
    if (extension == null) {
      return true;
    }
    try {
      Element scope = extension.parts().getFirst();
      boolean isAuthority = certificate.getBasicConstraints() >= 0;
      return !scope.has(isAuthority ? ONLY_USERS : ONLY_AUTHORITIES)
          && !scope.has(ONLY_SOME_REASONS)
          && !scope.has(ONLY_ATTRIBUTES)
          && (!scope.has(POINT) || !Collections.disjoint(namesOf(scope), pointsOf(certificate)));
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private static List<Element> pointsOf(X509Certificate certificate) {
    Element extension = Element.extension(certificate, "2.5.29.31");
    return extension == null
        ? List.of()
        : extension.under(SEQUENCE).stream().flatMap(point -> namesOf(point).stream()).toList();
  }

  private static List<Element> namesOf(Element point) {
    return point.under(POINT).stream().flatMap(names -> names.parts().stream()).toList();
  }
}
