package dev.gyre.http.tls;

import dev.gyre.http.tls.trust.ChainCheck;
import dev.gyre.http.tls.trust.Fault;
import dev.gyre.http.tls.trust.Names;
import dev.gyre.http.tls.trust.Purpose;
import dev.gyre.http.tls.trust.Refusal;
import java.net.IDN;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Judges a peer's certificates within the handshake, so that a refusal is sent as an alert. */
final class Verifier extends X509ExtendedTrustManager {
  static final class Rejection extends CertificateException {
    private static final long serialVersionUID = 1;

    final String code;

    Rejection(String code, String detail, @Nullable Throwable cause) {
      super(detail, cause);
      this.code = code;
    }
  }

  private final @Nullable ChainCheck judge;

  /** With no judge, every certificate passes. */
  Verifier(@Nullable ChainCheck judge) {
    this.judge = judge;
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    check(chain, Purpose.SERVER);
    String host = engine.getPeerHost();
    if (judge != null && !Names.isFor(chain[0], inAscii(host))) {
      throw new Rejection(
          "ERR_TLS_CERT_ALTNAME_INVALID", "The certificate is not for " + host, null);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    check(chain, Purpose.CLIENT);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return judge == null ? new X509Certificate[0] : judge.trusted().certificates();
  }

  private void check(X509Certificate[] chain, Purpose purpose) throws Rejection {
    try {
      if (judge != null) {
        judge.check(List.of(chain), purpose);
      }
    } catch (Refusal refusal) {
      throw new Rejection(codeOf(refusal.fault()), String.valueOf(refusal.getMessage()), refusal);
    }
  }

  private static String codeOf(Fault fault) {
    return switch (fault) {
      case CERT_HAS_EXPIRED,
          CERT_NOT_YET_VALID,
          DEPTH_ZERO_SELF_SIGNED_CERT,
          SELF_SIGNED_CERT_IN_CHAIN,
          UNABLE_TO_VERIFY_LEAF_SIGNATURE,
          UNABLE_TO_GET_ISSUER_CERT_LOCALLY ->
          fault.code();
      default -> Fault.CERT_REJECTED.code();
    };
  }

  private static String inAscii(String host) {
    try {
      return IDN.toASCII(host);
    } catch (IllegalArgumentException _) {
      return host;
    }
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
