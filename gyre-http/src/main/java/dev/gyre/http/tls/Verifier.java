package dev.gyre.http.tls;

import java.net.Socket;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Lets the JDK judge a peer's certificates, and gives its refusals Node's names. */
final class Verifier extends X509ExtendedTrustManager {
  static final class Rejection extends CertificateException {
    private static final long serialVersionUID = 1;

    final String code;

    Rejection(String code, CertificateException reason) {
      // The JDK chooses its alert by the direct cause.
      super(reason.getMessage(), reason.getCause() != null ? reason.getCause() : reason);
      this.code = code;
    }
  }

  private final @Nullable X509ExtendedTrustManager judge;

  /** With no judge, every certificate passes. */
  Verifier(@Nullable X509ExtendedTrustManager judge) {
    this.judge = judge;
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    if (judge == null) {
      return;
    }
    checkDates(chain[0]);
    try {
      judge.checkServerTrusted(chain, authType, engine);
    } catch (CertificateException refusal) {
      // The JDK's faults of the chain are of a subclass.
      boolean ofName = refusal.getClass() == CertificateException.class;
      throw new Rejection(
          ofName ? "ERR_TLS_CERT_ALTNAME_INVALID" : faultOf(chain, refusal), refusal);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    if (judge == null) {
      return;
    }
    checkDates(chain[0]);
    try {
      judge.checkClientTrusted(chain, authType, engine);
    } catch (CertificateException refusal) {
      throw new Rejection(faultOf(chain, refusal), refusal);
    }
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return judge == null ? new X509Certificate[0] : judge.getAcceptedIssuers();
  }

  /** The JDK does not look at the dates of a certificate that is itself trusted. */
  private static void checkDates(X509Certificate certificate) throws Rejection {
    try {
      certificate.checkValidity();
    } catch (CertificateExpiredException expired) {
      throw new Rejection("CERT_HAS_EXPIRED", expired);
    } catch (CertificateNotYetValidException early) {
      throw new Rejection("CERT_NOT_YET_VALID", early);
    }
  }

  private static String faultOf(X509Certificate[] chain, CertificateException refusal) {
    for (X509Certificate certificate : chain) {
      try {
        checkDates(certificate);
      } catch (Rejection outOfDate) {
        return outOfDate.code;
      }
    }
    if (!(refusal.getCause() instanceof CertPathBuilderException)) {
      return "CERT_REJECTED";
    }
    X509Certificate top = chain[chain.length - 1];
    if (top.getSubjectX500Principal().equals(top.getIssuerX500Principal())) {
      return chain.length == 1 ? "DEPTH_ZERO_SELF_SIGNED_CERT" : "SELF_SIGNED_CERT_IN_CHAIN";
    }
    return chain.length == 1
        ? "UNABLE_TO_VERIFY_LEAF_SIGNATURE"
        : "UNABLE_TO_GET_ISSUER_CERT_LOCALLY";
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
      throws CertificateException {
    throw withoutEngine();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw withoutEngine();
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
      throws CertificateException {
    throw withoutEngine();
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw withoutEngine();
  }

  private static CertificateException withoutEngine() {
    return new CertificateException("Only the peer of an SSLEngine can be verified");
  }
}
