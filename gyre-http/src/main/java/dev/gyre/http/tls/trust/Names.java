package dev.gyre.http.tls.trust;

import dev.gyre.loop.net.address.IpLiterals;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Which hosts a certificate is for (RFC 6125), and whether its issuers may speak for them. */
public final class Names {
  private static final int SEQUENCE = 0x30;
  private static final int BMP_STRING = 0x1E;
  private static final int DNS_NAME = 0x82;
  private static final int IP_ADDRESS = 0x87;
  private static final int DNS_NAME_TYPE = 2;
  private static final byte[] COMMON_NAME = HexFormat.of().parseHex("550403");
  private static final Pattern PRINTABLE = Pattern.compile("[!-~]+");
  private static final Pattern LIKE_A_HOST = Pattern.compile("[\\w*-]++(?:\\.[\\w-]++)++\\.?");

  private Names() {}

  /** {@code host} is an IP address, or a name in ASCII. */
  public static boolean isFor(X509Certificate certificate, String host) {
    try {
      InetAddress address = IpLiterals.parse(host);
      if (address != null) {
        return alternatives(certificate, IP_ADDRESS).stream()
            .anyMatch(listed -> Arrays.equals(listed, address.getAddress()));
      }
      List<String> names = dnsNames(certificate);
      return (names.isEmpty() ? commonNames(certificate) : names)
          .stream().anyMatch(name -> covers(name, host));
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** A star counts only in the first of at least three labels, and never in punycode. */
  public static boolean covers(String pattern, String host) {
    if (!PRINTABLE.matcher(pattern).matches() || !PRINTABLE.matcher(host).matches()) {
      return false;
    }
    List<String> labels = labelsOf(pattern);
    List<String> wanted = labelsOf(host);
    if (labels.contains("")
        || !labels.subList(1, labels.size()).equals(wanted.subList(1, wanted.size()))) {
      return false;
    }
    String first = wanted.getFirst();
    String[] around = labels.getFirst().split("\\*", -1);
    if (around.length == 1 || labels.getFirst().contains("xn--")) {
      return labels.getFirst().equals(first);
    }
    return around.length == 2
        && labels.size() >= 3
        && first.length() >= around[0].length() + around[1].length()
        && first.startsWith(around[0])
        && first.endsWith(around[1]);
  }

  /** Whether the name constraints of {@code issuer}, if it has any, allow a certificate below. */
  static boolean areAllowed(X509Certificate certificate, boolean isLeaf, X509Certificate issuer) {
    Element constraints = Element.extension(issuer, "2.5.29.30");
    if (constraints == null) {
      return true;
    }
    try {
      X509CertSelector within = new X509CertSelector();
      within.setNameConstraints(constraints.bytes());
      X509CertSelector leadsThere = new X509CertSelector();
      // The JDK looks at one common name, and any of them can match a host.
      if (isLeaf && dnsNames(certificate).isEmpty()) {
        for (String name : commonNames(certificate)) {
          if (LIKE_A_HOST.matcher(name).matches()) {
            leadsThere.addPathToName(DNS_NAME_TYPE, name.replaceAll("[*_]", "x"));
          }
        }
      }
      // It throws if the names are damaged, which the selector would take for none.
      var _ = certificate.getSubjectAlternativeNames();
      return within.match(certificate) && leadsThere.match(issuer);
    } catch (IOException | CertificateParsingException | IllegalArgumentException _) {
      return false;
    }
  }

  private static List<String> labelsOf(String name) {
    String bare = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    return List.of(bare.toLowerCase(Locale.ROOT).split("\\.", -1));
  }

  private static List<String> dnsNames(X509Certificate certificate) {
    return alternatives(certificate, DNS_NAME).stream()
        .map(name -> new String(name, StandardCharsets.ISO_8859_1))
        .toList();
  }

  private static List<byte[]> alternatives(X509Certificate certificate, int kind) {
    Element extension = Element.extension(certificate, "2.5.29.17");
    return extension == null
        ? List.of()
        : extension.under(SEQUENCE).stream()
            .filter(name -> name.tag() == kind)
            .map(Element::bytes)
            .toList();
  }

  private static List<String> commonNames(X509Certificate certificate) {
    byte[] subject = certificate.getSubjectX500Principal().getEncoded();
    return Element.allIn(ByteBuffer.wrap(subject)).getFirst().parts().stream()
        .flatMap(set -> set.parts().stream())
        .map(Element::parts)
        .filter(attribute -> Arrays.equals(attribute.getFirst().bytes(), COMMON_NAME))
        .map(List::getLast)
        .map(
            value ->
                new String(
                    value.bytes(),
                    value.tag() == BMP_STRING ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_8))
        .toList();
  }
}
