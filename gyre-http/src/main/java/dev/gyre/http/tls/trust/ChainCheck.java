package dev.gyre.http.tls.trust;

import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a peer's chain. Unlike in the JDK's validation, the trusted certificate is part of it: its
 * dates, uses and limits count. The peer's name is for {@link Names}.
 *
 * @param allowsPartial whether any trusted certificate can end a path, and not only a root
 */
public record ChainCheck(
    Authorities trusted, Revocations revocations, SecurityLevel level, boolean allowsPartial) {
  /** The key's uses, names, constraints, policies and revocation points. */
  private static final Set<String> UNDERSTOOD =
      Set.of(
          "2.5.29.15",
          "2.5.29.17",
          "2.5.29.19",
          "2.5.29.30",
          "2.5.29.31",
          "2.5.29.32",
          "2.5.29.33",
          "2.5.29.36",
          "2.5.29.37",
          "2.5.29.54",
          Purpose.NETSCAPE_TYPE);

  /**
   * Of several faults, this throws the one that Node reports, which is the last that OpenSSL meets.
   * So a program that excuses an unknown root does not excuse an expired certificate with it.
   */
  public void check(List<X509Certificate> presented, Purpose purpose) throws Refusal {
    if (presented.isEmpty()) {
      throw new Refusal(Fault.UNABLE_TO_GET_ISSUER_CERT);
    }
    List<X509Certificate> path = upToAnchor(trusted.pathFrom(presented), purpose);
    Authority top = trusted.find(path.getLast());
    Instant now = Instant.now();
    refuse(faultOfNames(path));
    for (int depth = 0; depth < path.size(); depth++) {
      refuse(Authorities.faultOfDates(path.get(depth), now));
      if (depth + 1 < path.size() && !Purpose.maySignCertificates(path.get(depth + 1))) {
        throw new Refusal(Fault.SIGNER_UNFIT);
      }
    }
    boolean isAnchored = top != null && (Authorities.isRoot(path.getLast()) || ends(top, purpose));
    if (path.size() == 1 && !isAnchored && !Authorities.isRoot(path.getLast())) {
      throw new Refusal(Fault.UNABLE_TO_VERIFY_LEAF_SIGNATURE);
    }
    for (int depth = path.size() - 1; depth >= 0; depth--) {
      X509Certificate issuer = path.get(Math.min(depth + 1, path.size() - 1));
      Fault fault = revocations.faultOf(path.get(depth), issuer, now);
      boolean isAnchor = depth > 0 && depth == path.size() - 1;
      refuse(isAnchor && fault != Fault.CERT_REVOKED ? null : fault);
    }
    refuse(level.faultOf(path));
    for (int depth = path.size() - 1; depth >= 0; depth--) {
      refuse(faultOfExtensions(path, depth, purpose));
    }
    if (!isAnchored) {
      throw new Refusal(faultOfLooseEnd(path, top != null));
    }
    askJdk(path, Objects.requireNonNull(top), purpose);
  }

  private List<X509Certificate> upToAnchor(List<X509Certificate> path, Purpose purpose) {
    for (int depth = 0; depth < path.size(); depth++) {
      Authority authority = trusted.find(path.get(depth));
      if (authority != null
          && (ends(authority, purpose) || authority.rejectedFor().contains(purpose))) {
        return path.subList(0, depth + 1);
      }
    }
    return path;
  }

  private boolean ends(Authority authority, Purpose purpose) {
    return allowsPartial || authority.vouchedFor().contains(purpose);
  }

  private static Fault faultOfLooseEnd(List<X509Certificate> path, boolean isKnown) {
    if (Authorities.isRoot(path.getLast())) {
      return path.size() == 1 ? Fault.DEPTH_ZERO_SELF_SIGNED_CERT : Fault.SELF_SIGNED_CERT_IN_CHAIN;
    }
    return isKnown ? Fault.UNABLE_TO_GET_ISSUER_CERT : Fault.UNABLE_TO_GET_ISSUER_CERT_LOCALLY;
  }

  private static @Nullable Fault faultOfNames(List<X509Certificate> path) {
    for (int depth = 0; depth < path.size(); depth++) {
      X509Certificate certificate = path.get(depth);
      for (X509Certificate issuer : path.subList(depth + 1, path.size())) {
        if ((depth == 0 || !isSelfIssued(certificate))
            && !Names.areAllowed(certificate, depth == 0, issuer)) {
          return Fault.NAME_NOT_ALLOWED;
        }
      }
    }
    return null;
  }

  private @Nullable Fault faultOfExtensions(
      List<X509Certificate> path, int depth, Purpose purpose) {
    X509Certificate certificate = path.get(depth);
    int allowedBelow = certificate.getBasicConstraints();
    Stream<X509Certificate> below = path.stream().limit(depth).skip(1);
    if (allowedBelow >= 0 && below.filter(issuer -> !isSelfIssued(issuer)).count() > allowedBelow) {
      return Fault.PATH_LENGTH_EXCEEDED;
    }
    Authority authority = trusted.find(certificate);
    if (authority != null && authority.rejectedFor().contains(purpose)) {
      return Fault.INVALID_PURPOSE;
    }
    boolean isVouchedFor = authority != null && authority.vouchedFor().contains(purpose);
    if (!isVouchedFor
        && !(depth == 0 ? purpose.suitsLeaf(certificate) : purpose.suitsIssuer(certificate))) {
      return Fault.INVALID_PURPOSE;
    }
    boolean isTop = depth == path.size() - 1;
    if (depth > 0 && !(Purpose.mayIssue(certificate) && (isTop || allowedBelow >= 0))) {
      return Fault.INVALID_CA;
    }
    Set<String> critical = certificate.getCriticalExtensionOIDs();
    return critical == null || UNDERSTOOD.containsAll(critical) ? null : Fault.EXTENSION_UNKNOWN;
  }

  private static boolean isSelfIssued(X509Certificate certificate) {
    return certificate.getSubjectX500Principal().equals(certificate.getIssuerX500Principal());
  }

  /** It adds certificate policies, and what the JDK's security properties have banned. */
  private static void askJdk(List<X509Certificate> path, Authority anchor, Purpose purpose)
      throws Refusal {
    try {
      if (anchor.jdk() == null) {
        var parameters = new PKIXParameters(Set.of(new TrustAnchor(anchor.certificate(), null)));
        parameters.setRevocationEnabled(false);
        parameters.setPolicyQualifiersRejected(false);
        List<X509Certificate> below = path.subList(0, path.size() - 1);
        CertPathValidator.getInstance("PKIX")
            .validate(CertificateFactory.getInstance("X.509").generateCertPath(below), parameters);
      } else if (purpose == Purpose.SERVER) {
        anchor.jdk().checkServerTrusted(path.toArray(X509Certificate[]::new), "UNKNOWN");
      } else {
        anchor.jdk().checkClientTrusted(path.toArray(X509Certificate[]::new), "UNKNOWN");
      }
    } catch (GeneralSecurityException refusal) {
      throw new Refusal(refusal);
    }
  }

  private static void refuse(@Nullable Fault fault) throws Refusal {
    if (fault != null) {
      throw new Refusal(fault);
    }
  }
}
