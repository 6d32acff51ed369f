package dev.gyre.node.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.tls.trust.Authority;
import dev.gyre.http.tls.trust.PemBlock;
import dev.gyre.node.errors.JsError;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.bouncycastle.util.io.pem.PemObject;

/**
 * Reads and writes X.509 certificates and revocation lists, with the reader that Java's TLS has.
 */
public final class Certificates {
  private static final Pattern BASE64 = Pattern.compile("[\\w+/=\\s]*");

  private Certificates() {}

  /** Keys and other text between them are passed over. */
  public static List<X509Certificate> fromPem(byte[] text) {
    return blocks(text, PemBlock::isCertificate).stream().map(Certificates::fromDer).toList();
  }

  /** With the trust settings that they may carry. */
  public static List<Authority> authoritiesFromPem(byte[] text) {
    List<Authority> authorities = new ArrayList<>();
    for (byte[] der : blocks(text, PemBlock::isCertificate)) {
      try {
        authorities.add(Authority.ofDer(der));
      } catch (GeneralSecurityException damaged) {
        throw invalid(damaged);
      }
    }
    return authorities;
  }

  public static X509Certificate fromDer(byte[] der) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(der));
    } catch (GeneralSecurityException damaged) {
      throw invalid(damaged);
    }
  }

  public static List<X509CRL> revocationsFromPem(byte[] text) {
    List<byte[]> blocks = blocks(text, block -> block.label().equals("X509 CRL"));
    if (blocks.isEmpty()) {
      throw JsError.error("ERR_CRYPTO_OPERATION_FAILED", "Failed to parse CRL");
    }
    return blocks.stream()
        .map(
            der ->
                (X509CRL)
                    Providers.call(
                        () ->
                            CertificateFactory.getInstance("X.509")
                                .generateCRL(new ByteArrayInputStream(der))))
        .toList();
  }

  public static byte[] der(X509Certificate certificate) {
    return Providers.call(certificate::getEncoded);
  }

  public static String pem(X509Certificate certificate) {
    return Pem.write(new PemObject("CERTIFICATE", der(certificate)));
  }

  private static JsError invalid(GeneralSecurityException damaged) {
    return JsError.error(
        "ERR_OSSL_PEM_ASN1_LIB", "Not a valid certificate: " + damaged.getMessage());
  }

  private static List<byte[]> blocks(byte[] text, Predicate<PemBlock> isWanted) {
    return PemBlock.allIn(new String(text, ISO_8859_1)).stream()
        .filter(isWanted)
        .filter(block -> block.isWhole() && BASE64.matcher(block.text()).matches())
        .map(block -> Providers.call(block::bytes))
        .toList();
  }
}
