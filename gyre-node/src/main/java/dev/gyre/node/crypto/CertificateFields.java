package dev.gyre.node.crypto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAPublicKey;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** What Node shows of a certificate, under the names of its legacy object. */
public final class CertificateFields {
  private static final Map<String, String> ATTRIBUTES =
      Map.ofEntries(
          entry("2.5.4.3", "CN"),
          entry("2.5.4.4", "SN"),
          entry("2.5.4.5", "serialNumber"),
          entry("2.5.4.6", "C"),
          entry("2.5.4.7", "L"),
          entry("2.5.4.8", "ST"),
          entry("2.5.4.9", "street"),
          entry("2.5.4.10", "O"),
          entry("2.5.4.11", "OU"),
          entry("2.5.4.12", "title"),
          entry("2.5.4.15", "businessCategory"),
          entry("2.5.4.17", "postalCode"),
          entry("2.5.4.42", "GN"),
          entry("1.2.840.113549.1.9.1", "emailAddress"),
          entry("0.9.2342.19200300.100.1.1", "UID"),
          entry("0.9.2342.19200300.100.1.25", "DC"));
  private static final Map<String, String> ACCESS_METHODS =
      Map.of("1.3.6.1.5.5.7.48.1", "OCSP", "1.3.6.1.5.5.7.48.2", "CA Issuers");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss uuuu 'GMT'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);
  private static final int BMP_STRING = 0x1E;
  private static final int TELETEX_STRING = 0x14;

  private CertificateFields() {}

  /** Names are lists of pairs, since an attribute can repeat. What is absent is left out. */
  public static Map<String, Object> of(X509Certificate certificate) {
    byte[] der = Certificates.der(certificate);
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("subject", pairsOf(certificate.getSubjectX500Principal()));
    fields.put("issuer", pairsOf(certificate.getIssuerX500Principal()));
    putEach(
        fields,
        "subjectaltname",
        certificate.getExtensionValue("2.5.29.17"),
        CertificateFields::nameOf);
    putEach(
        fields,
        "infoAccess",
        certificate.getExtensionValue("1.3.6.1.5.5.7.1.1"),
        CertificateFields::accessOf);
    fields.put("ca", certificate.getBasicConstraints() >= 0);
    putKey(fields, certificate);
    fields.put("valid_from", TIME.format(certificate.getNotBefore().toInstant()));
    fields.put("valid_to", TIME.format(certificate.getNotAfter().toInstant()));
    fields.put("fingerprint", fingerprint("SHA-1", der));
    fields.put("fingerprint256", fingerprint("SHA-256", der));
    fields.put("fingerprint512", fingerprint("SHA-512", der));
    putEach(fields, "ext_key_usage", certificate.getExtensionValue("2.5.29.37"), Der::dotted);
    fields.put(
        "serialNumber",
        HexFormat.of()
            .withUpperCase()
            .formatHex(Numbers.unsigned(certificate.getSerialNumber().abs(), 0)));
    fields.put("raw", der);
    return fields;
  }

  public static AsymmetricKey keyOf(X509Certificate certificate) {
    return AsymmetricKey.ofSpki(certificate.getPublicKey().getEncoded());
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
                  fields.put("nistCurve", curve.nistName());
                });
      }
      default -> {}
    }
  }

  private static void putEach(
      Map<String, Object> fields,
      String name,
      byte @Nullable [] extension,
      Function<Der, Object> describe) {
    if (extension != null) {
      fields.put(name, Der.parse(extension).get(0).parts().stream().map(describe).toList());
    }
  }

  private static List<List<String>> pairsOf(X500Principal name) {
    List<List<String>> pairs = new ArrayList<>();
    for (Der set : Der.parse(name.getEncoded()).parts()) {
      for (Der attribute : set.parts()) {
        String type = attribute.get(0).dotted();
        Der value = attribute.get(1);
        String text =
            new String(
                value.content,
                value.tag == BMP_STRING
                    ? UTF_16BE
                    : value.tag == TELETEX_STRING ? ISO_8859_1 : UTF_8);
        pairs.add(List.of(ATTRIBUTES.getOrDefault(type, type), text));
      }
    }
    return pairs;
  }

  /** A GeneralName of RFC 5280. */
  private static List<String> nameOf(Der name) {
    String text = new String(name.content, ISO_8859_1);
    return switch (name.tag & 0x1F) {
      case 1 -> List.of("email", text);
      case 2 -> List.of("DNS", text);
      case 4 -> List.of("DirName", new X500Principal(name.content).getName());
      case 6 -> List.of("URI", text);
      case 7 -> List.of("IP Address", addressOf(name.content));
      case 8 -> List.of("Registered ID", name.dotted());
      default -> List.of("othername", "<unsupported>");
    };
  }

  private static List<String> accessOf(Der description) {
    String method = description.get(0).dotted();
    List<String> place = nameOf(description.get(1));
    return List.of(
        ACCESS_METHODS.getOrDefault(method, method) + " - " + place.getFirst(), place.getLast());
  }

  /** OpenSSL shortens no run of zeros. */
  private static String addressOf(byte[] ip) {
    return ip.length == 4
        ? IntStream.range(0, 4)
            .mapToObj(i -> Integer.toString(ip[i] & 0xFF))
            .collect(Collectors.joining("."))
        : IntStream.range(0, ip.length / 2)
            .mapToObj(i -> "%X".formatted((ip[2 * i] & 0xFF) << 8 | (ip[2 * i + 1] & 0xFF)))
            .collect(Collectors.joining(":"));
  }

  private static String fingerprint(String digest, byte[] der) {
    return HexFormat.ofDelimiter(":")
        .withUpperCase()
        .formatHex(Providers.call(() -> MessageDigest.getInstance(digest)).digest(der));
  }
}
