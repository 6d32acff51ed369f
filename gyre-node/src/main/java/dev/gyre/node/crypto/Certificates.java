package dev.gyre.node.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.engine.JsError;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads and writes X.509 certificates and revocation lists. */
public final class Certificates {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN (?:TRUSTED |X509 )?(CERTIFICATE|CRL)-----([\\w+/=\\s]*)-----END");

  private Certificates() {}

  /** Keys and other text between them are passed over. */
  public static List<X509Certificate> fromPem(byte[] text) {
    return blocks(text, "CERTIFICATE").stream().map(Certificates::fromDer).toList();
  }

  public static X509Certificate fromDer(byte[] der) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(der));
    } catch (GeneralSecurityException damaged) {
      throw JsError.error(
          "ERR_OSSL_PEM_ASN1_LIB", "Not a valid certificate: " + damaged.getMessage());
    }
  }

  public static List<X509CRL> revocationsFromPem(byte[] text) {
    List<byte[]> blocks = blocks(text, "CRL");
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
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der(certificate));
    return "-----BEGIN CERTIFICATE-----\n" + lines + "\n-----END CERTIFICATE-----\n";
  }

  private static List<byte[]> blocks(byte[] text, String label) {
    return BLOCK
        .matcher(new String(text, ISO_8859_1))
        .results()
        .filter(block -> block.group(1).equals(label))
        .map(block -> Providers.call(() -> Base64.getMimeDecoder().decode(block.group(2))))
        .toList();
  }
}
