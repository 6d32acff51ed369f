package dev.gyre.node.crypto;

import dev.gyre.http.tls.trust.Authority;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;

/** X.509 certificates. */
public final class CertificatesBinding {
  private CertificatesBinding() {}

  public static void install(Exports exports) {
    exports.function("fromPem", a -> held(Certificates.fromPem(a.copyOfBytes(0))));
    exports.function("fromDer", a -> new Opaque(Certificates.fromDer(a.copyOfBytes(0))));
    exports.function("bundled", _ -> held(bundled()));
    exports.function("authorities", a -> held(Certificates.authoritiesFromPem(a.copyOfBytes(0))));
    exports.function(
        "authorityPem", a -> Certificates.pem(a.opaque(0, Authority.class).certificate()));
    exports.function(
        "namesAsIssuer",
        a -> CertificateFields.namesAsIssuer(certificate(a), a.opaque(1, X509Certificate.class)));
    exports.function("pem", a -> Certificates.pem(certificate(a)));
    exports.function("fields", a -> CertificateFields.of(certificate(a)));
    exports.function("key", a -> new Opaque(CertificateFields.keyOf(certificate(a))));
    exports.function("spkac", a -> SignedChallenge.read(a.copyOfBytes(0)));
    exports.function("isSignedBy", CertificatesBinding::isSignedBy);
  }

  public static List<Opaque> held(List<?> certificates) {
    return certificates.stream().map(Opaque::new).toList();
  }

  private static List<Authority> bundled() {
    try {
      return Authority.bundled();
    } catch (GeneralSecurityException failure) {
      throw JsError.error(
          "ERR_SSL_SYSTEM_LIB", "The JDK's roots cannot be read: " + failure.getMessage());
    }
  }

  private static boolean isSignedBy(Arguments a) {
    try {
      certificate(a).verify(a.opaque(1, AsymmetricKey.class).publicKey());
      return true;
    } catch (GeneralSecurityException _) {
      return false;
    }
  }

  private static X509Certificate certificate(Arguments a) {
    return a.opaque(0, X509Certificate.class);
  }
}
