package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.security.interfaces.EdECKey;
import java.security.interfaces.RSAPublicKey;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/** What Node shows of a certificate, under the names of its legacy object. */
public final class CertificateFields {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss uuuu 'GMT'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);
  private static final int CERTIFICATE_SIGNING = 5;

  private CertificateFields() {}

  /** Names are lists of pairs, since an attribute can repeat. What is absent is left out. */
  public static Map<String, Object> of(X509Certificate certificate) {
    byte[] der = Certificates.der(certificate);
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put(
        "subject",
        Asn1.call(() -> CertificateNames.partsOf(certificate.getSubjectX500Principal())));
    fields.put(
        "issuer", Asn1.call(() -> CertificateNames.partsOf(certificate.getIssuerX500Principal())));
    putEach(
        fields,
        "subjectaltname",
        certificate.getExtensionValue("2.5.29.17"),
        CertificateNames::nameOf);
    putEach(
        fields,
        "infoAccess",
        certificate.getExtensionValue("1.3.6.1.5.5.7.1.1"),
        CertificateNames::accessOf);
    fields.put("ca", certificate.getBasicConstraints() >= 0 && maySign(certificate));
    putKey(fields, certificate);
    fields.put("valid_from", TIME.format(certificate.getNotBefore().toInstant()));
    fields.put("valid_to", TIME.format(certificate.getNotAfter().toInstant()));
    fields.put("fingerprint", fingerprint("SHA-1", der));
    fields.put("fingerprint256", fingerprint("SHA-256", der));
    fields.put("fingerprint512", fingerprint("SHA-512", der));
    putEach(
        fields,
        "ext_key_usage",
        certificate.getExtensionValue("2.5.29.37"),
        CertificateNames::textOf);
    fields.put("serialNumber", hexOf(certificate.getSerialNumber()));
    fields.put("raw", der);
    return fields;
  }

  public static AsymmetricKey keyOf(X509Certificate certificate) {
    return AsymmetricKey.ofSpki(certificate.getPublicKey().getEncoded());
  }

  /** Whether names, key identifiers and uses fit. As in OpenSSL, the signature is not looked at. */
  public static boolean namesAsIssuer(X509Certificate certificate, X509Certificate issuer) {
    if (!certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
        || !certificate.getSigAlgName().contains(familyOf(issuer))
        || !maySign(issuer)) {
      return false;
    }
    byte[] wanted = certificate.getExtensionValue("2.5.29.35");
    byte[] own = issuer.getExtensionValue("2.5.29.14");
    return wanted == null
        || Asn1.call(
            () -> {
              var identifier = AuthorityKeyIdentifier.getInstance(unwrapped(wanted));
              byte[] key = identifier.getKeyIdentifierOctets();
              BigInteger serial = identifier.getAuthorityCertSerialNumber();
              return (key == null || own == null || Arrays.equals(key, unwrapped(unwrapped(own))))
                  && (serial == null || serial.equals(issuer.getSerialNumber()));
            });
  }

  /** As it stands in the names of signature algorithms. */
  private static String familyOf(X509Certificate signer) {
    return switch (signer.getPublicKey()) {
      case RSAPublicKey _ -> "RSA";
      case EdECKey edwards -> edwards.getParams().getName();
      case PublicKey other -> other.getAlgorithm();
    };
  }

  private static boolean maySign(X509Certificate certificate) {
    boolean[] uses = certificate.getKeyUsage();
    return uses == null || uses[CERTIFICATE_SIGNING];
  }

  private static String hexOf(BigInteger number) {
    byte[] magnitude = BigIntegers.asUnsignedByteArray(number.abs());
    String digits = HexFormat.of().withUpperCase().formatHex(magnitude);
    return number.signum() == 0 ? "0" : number.signum() < 0 ? "-" + digits : digits;
  }

  private static byte[] unwrapped(byte[] octetString) {
    return ASN1OctetString.getInstance(octetString).getOctets();
  }

  private static void putKey(Map<String, Object> fields, X509Certificate certificate) {
    switch (certificate.getPublicKey()) {
      case RSAPublicKey rsa -> {
        fields.put("modulus", rsa.getModulus().toString(16).toUpperCase(Locale.ROOT));
        fields.put("bits", rsa.getModulus().bitLength());
        fields.put(
            "exponent", "0x" + rsa.getPublicExponent().toString(16).toUpperCase(Locale.ROOT));
        fields.put("pubkey", rsa.getEncoded());
      }
      case ECKey ec -> {
        fields.put("bits", ec.getParams().getOrder().bitLength());
        fields.put("pubkey", keyOf(certificate).barePublic());
        Curve.find(ec)
            .ifPresent(
                curve -> {
                  fields.put("asn1Curve", curve.nodeName());
                  if (curve != Curve.SECP256K1) {
                    fields.put("nistCurve", curve.nistName());
                  }
                });
      }
      default -> {}
    }
  }

  private static void putEach(
      Map<String, Object> fields,
      String name,
      byte @Nullable [] extension,
      Function<ASN1Encodable, Object> describe) {
    if (extension != null) {
      ASN1Encodable[] items = Asn1.sequence(unwrapped(extension)).toArray();
      fields.put(name, Asn1.call(() -> Arrays.stream(items).map(describe).toList()));
    }
  }

  private static String fingerprint(String digest, byte[] der) {
    return HexFormat.ofDelimiter(":")
        .withUpperCase()
        .formatHex(Providers.call(() -> MessageDigest.getInstance(digest)).digest(der));
  }
}
