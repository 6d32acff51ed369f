package dev.gyre.node.crypto;

import static java.util.Map.entry;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.ASN1UniversalString;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AccessDescription;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.OtherName;

/** The names in a certificate, each as OpenSSL's word for its kind and its text. */
final class CertificateNames {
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
          entry("2.5.4.13", "description"),
          entry("2.5.4.15", "businessCategory"),
          entry("2.5.4.17", "postalCode"),
          entry("2.5.4.41", "name"),
          entry("2.5.4.42", "GN"),
          entry("2.5.4.43", "initials"),
          entry("2.5.4.44", "generationQualifier"),
          entry("2.5.4.46", "dnQualifier"),
          entry("2.5.4.65", "pseudonym"),
          entry("2.5.4.72", "role"),
          entry("2.5.4.97", "organizationIdentifier"),
          entry("1.2.840.113549.1.9.2", "unstructuredName"),
          entry("1.3.6.1.4.1.311.60.2.1.1", "jurisdictionL"),
          entry("1.3.6.1.4.1.311.60.2.1.2", "jurisdictionST"),
          entry("1.3.6.1.4.1.311.60.2.1.3", "jurisdictionC"),
          entry("1.2.840.113549.1.9.1", "emailAddress"),
          entry("0.9.2342.19200300.100.1.1", "UID"),
          entry("0.9.2342.19200300.100.1.25", "DC"));
  private static final Map<String, String> ACCESS_METHODS =
      Map.of("1.3.6.1.5.5.7.48.1", "OCSP", "1.3.6.1.5.5.7.48.2", "CA Issuers");
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "1.3.6.1.4.1.311.20.2.3", "UPN",
          "1.3.6.1.5.5.7.8.5", "XmppAddr",
          "1.3.6.1.5.5.7.8.7", "SRVName",
          "1.3.6.1.5.5.7.8.8", "NAIRealm",
          "1.3.6.1.5.5.7.8.9", "SmtpUTF8Mailbox");

  private CertificateNames() {}

  /** Each part of a distinguished name can hold several attributes. */
  static List<List<List<String>>> partsOf(X500Principal name) {
    List<List<List<String>>> parts = new ArrayList<>();
    for (RDN part : X500Name.getInstance(name.getEncoded()).getRDNs()) {
      List<List<String>> pairs = new ArrayList<>();
      for (AttributeTypeAndValue attribute : part.getTypesAndValues()) {
        String type = attribute.getType().getId();
        pairs.add(List.of(ATTRIBUTES.getOrDefault(type, type), textOf(attribute.getValue())));
      }
      parts.add(pairs);
    }
    return parts;
  }

  /** A GeneralName of RFC 5280. */
  static List<String> nameOf(ASN1Encodable encoded) {
    GeneralName name = GeneralName.getInstance(encoded);
    ASN1Encodable value = name.getName();
    return switch (name.getTagNo()) {
      case GeneralName.rfc822Name -> List.of("email", textOf(value));
      case GeneralName.dNSName -> List.of("DNS", textOf(value));
      case GeneralName.directoryName ->
          List.of("DirName", new X500Principal(Asn1.der(value.toASN1Primitive())).getName());
      case GeneralName.uniformResourceIdentifier -> List.of("URI", textOf(value));
      case GeneralName.iPAddress ->
          List.of("IP Address", addressOf(ASN1OctetString.getInstance(value).getOctets()));
      case GeneralName.registeredID -> List.of("Registered ID", textOf(value));
      case GeneralName.otherName -> List.of("othername", textOfOther(OtherName.getInstance(value)));
      case GeneralName.x400Address -> List.of("X400Name", "<unsupported>");
      default -> List.of("EdiPartyName", "<unsupported>");
    };
  }

  static List<String> accessOf(ASN1Encodable encoded) {
    AccessDescription description = AccessDescription.getInstance(encoded);
    String method = description.getAccessMethod().getId();
    List<String> place = nameOf(description.getAccessLocation());
    return List.of(
        ACCESS_METHODS.getOrDefault(method, method) + " - " + place.getFirst(), place.getLast());
  }

  static String textOf(ASN1Encodable value) {
    return switch (value) {
      case ASN1UniversalString wide -> new String(wide.getOctets(), StandardCharsets.UTF_32BE);
      case ASN1String text -> text.getString();
      default -> value.toString();
    };
  }

  private static String textOfOther(OtherName name) {
    String kind = OTHER_NAMES.get(name.getTypeID().getId());
    return kind != null && name.getValue() instanceof ASN1String text
        ? kind + ":" + text.getString()
        : "<unsupported>";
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
}
