package dev.gyre.http.tls.trust;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * A trusted certificate.
 *
 * @param vouchedFor where it ends a chain even if it is no root
 * @param rejectedFor where it must not be in a chain
 * @param jdk for one of the JDK's roots, which distrusts what some of them issued after a date
 */
public record Authority(
    X509Certificate certificate,
    Set<Purpose> vouchedFor,
    Set<Purpose> rejectedFor,
    @Nullable X509TrustManager jdk) {
  private static final int TRUSTED_USES = 0x30;
  private static final int REJECTED_USES = 0xA0;

  public static Authority of(X509Certificate certificate) {
    return new Authority(certificate, Set.of(), Set.of(), null);
  }

  /** A certificate, which OpenSSL's {@code TRUSTED CERTIFICATE} follows with its settings. */
  public static Authority ofDer(byte[] der) throws CertificateException {
    var rest = new ByteArrayInputStream(der);
    var certificate =
        (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(rest);
    if (rest.available() == 0) {
      return of(certificate);
    }
    try {
      Element settings = Element.allIn(ByteBuffer.wrap(rest.readAllBytes())).getFirst();
      EnumSet<Purpose> vouched = purposesIn(settings.under(TRUSTED_USES));
      EnumSet<Purpose> rejected = purposesIn(settings.under(REJECTED_USES));
      if (settings.has(TRUSTED_USES)) {
        rejected.addAll(EnumSet.complementOf(vouched));
      }
      return new Authority(certificate, vouched, rejected, null);
    } catch (IllegalArgumentException damaged) {
      throw new CertificateException("The certificate's trust settings are damaged", damaged);
    }
  }

  /** The JDK's roots. */
  public static List<Authority> bundled() throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init((KeyStore) null);
    X509TrustManager jdk = (X509TrustManager) factory.getTrustManagers()[0];
    return Arrays.stream(jdk.getAcceptedIssuers())
        .map(root -> new Authority(root, Set.of(), Set.of(), jdk))
        .toList();
  }

  private static EnumSet<Purpose> purposesIn(List<Element> identifiers) {
    EnumSet<Purpose> purposes = EnumSet.noneOf(Purpose.class);
    for (Element identifier : identifiers) {
      // serverAuth, clientAuth and anyExtendedKeyUsage.
      switch (HexFormat.of().formatHex(identifier.bytes())) {
        case "2b06010505070301" -> purposes.add(Purpose.SERVER);
        case "2b06010505070302" -> purposes.add(Purpose.CLIENT);
        case "551d2500" -> purposes.addAll(EnumSet.allOf(Purpose.class));
        default -> {}
      }
    }
    return purposes;
  }
}
