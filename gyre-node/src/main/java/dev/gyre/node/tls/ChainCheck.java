package dev.gyre.node.tls;

import dev.gyre.node.engine.JsError;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidator;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.PKIXParameters;
import java.security.cert.PKIXReason;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges a peer's certificates after the handshake, as Node does. The JDK validates the path; this
 * finds it, and gives each fault OpenSSL's name.
 *
 * @param allowsPartial whether a trusted certificate that is not a root can end a path
 */
public record ChainCheck(Authorities trusted, List<X509CRL> revocations, boolean allowsPartial) {
  private static final String SERVER_USE = "1.3.6.1.5.5.7.3.1";
  private static final String CLIENT_USE = "1.3.6.1.5.5.7.3.2";

  /** Null if the chain is good. The peer's name is not looked at. */
  public @Nullable JsError faultOf(List<X509Certificate> presented, boolean ofServer) {
    if (presented.isEmpty()) {
      return JsError.error("UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate");
    }
    List<X509Certificate> path = trusted.pathFrom(presented);
    try {
      checkAnchored(path);
      for (X509Certificate certificate : path) {
        certificate.checkValidity();
        checkUse(certificate, ofServer ? SERVER_USE : CLIENT_USE);
        checkNotRevoked(certificate);
      }
      validate(path);
      return null;
    } catch (JsError fault) {
      return fault;
    } catch (CertificateExpiredException _) {
      return JsError.error("CERT_HAS_EXPIRED", "certificate has expired");
    } catch (CertificateNotYetValidException _) {
      return JsError.error("CERT_NOT_YET_VALID", "certificate is not yet valid");
    } catch (GeneralSecurityException refusal) {
      return JsError.error(codeOf(refusal), String.valueOf(refusal.getMessage()));
    }
  }

  private void checkAnchored(List<X509Certificate> path) {
    boolean known = trusted.certificates().contains(path.getLast());
    boolean root = Authorities.isRoot(path.getLast());
    if (known && (root || allowsPartial)) {
      return;
    }
    if (root) {
      throw path.size() == 1
          ? JsError.error("DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate")
          : JsError.error(
              "SELF_SIGNED_CERT_IN_CHAIN", "self-signed certificate in certificate chain");
    }
    if (path.size() == 1) {
      throw JsError.error(
          "UNABLE_TO_VERIFY_LEAF_SIGNATURE", "unable to verify the first certificate");
    }
    throw known
        ? JsError.error("UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate")
        : JsError.error(
            "UNABLE_TO_GET_ISSUER_CERT_LOCALLY", "unable to get local issuer certificate");
  }

  private static void checkUse(X509Certificate certificate, String use)
      throws GeneralSecurityException {
    List<String> uses = certificate.getExtendedKeyUsage();
    if (uses != null && !uses.contains(use)) {
      throw JsError.error("INVALID_PURPOSE", "unsuitable certificate purpose");
    }
  }

  private void checkNotRevoked(X509Certificate certificate) {
    if (revocations.isEmpty()) {
      return;
    }
    List<X509CRL> lists =
        revocations.stream()
            .filter(
                list -> list.getIssuerX500Principal().equals(certificate.getIssuerX500Principal()))
            .toList();
    if (lists.isEmpty()) {
      throw JsError.error("UNABLE_TO_GET_CRL", "unable to get certificate CRL");
    }
    if (lists.stream().anyMatch(list -> list.isRevoked(certificate))) {
      throw JsError.error("CERT_REVOKED", "certificate revoked");
    }
  }

  private static void validate(List<X509Certificate> path) throws GeneralSecurityException {
    X509Certificate anchor = path.getLast();
    // The JDK takes an anchor for an authority, whatever its certificate says.
    if (path.size() > 1 && anchor.getVersion() >= 3 && anchor.getBasicConstraints() < 0) {
      throw JsError.error("INVALID_CA", "invalid CA certificate");
    }
    PKIXParameters parameters = new PKIXParameters(Set.of(new TrustAnchor(anchor, null)));
    parameters.setRevocationEnabled(false);
    // Nor does it apply an anchor's own limits on names and length, unless that is in the path too.
    boolean limits = Authorities.isRoot(anchor) && hasLimits(anchor);
    List<X509Certificate> checked = limits ? path : path.subList(0, path.size() - 1);
    CertPathValidator.getInstance("PKIX")
        .validate(CertificateFactory.getInstance("X.509").generateCertPath(checked), parameters);
  }

  private static boolean hasLimits(X509Certificate authority) {
    int length = authority.getBasicConstraints();
    return authority.getExtensionValue("2.5.29.30") != null
        || (length >= 0 && length < Integer.MAX_VALUE);
  }

  private static String codeOf(GeneralSecurityException refusal) {
    if (refusal instanceof CertPathValidatorException invalid) {
      if (invalid.getReason().equals(PKIXReason.NOT_CA_CERT)) {
        return "INVALID_CA";
      }
      if (invalid.getReason().equals(PKIXReason.PATH_TOO_LONG)) {
        return "PATH_LENGTH_EXCEEDED";
      }
    }
    return "CERT_REJECTED";
  }
}
