package dev.gyre.http.tls.trust;

import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The end of a connection that a chain must be good for. */
public enum Purpose {
  SERVER,
  CLIENT;

  /** With the two older names for a server's use, from Microsoft and Netscape. */
  private static final Set<String> SERVER_USES =
      Set.of("1.3.6.1.5.5.7.3.1", "1.3.6.1.4.1.311.10.3.3", "2.16.840.1.113730.4.1");

  private static final Set<String> CLIENT_USES = Set.of("1.3.6.1.5.5.7.3.2");

  private static final int DIGITAL_SIGNATURE = 0;
  private static final int KEY_ENCIPHERMENT = 2;
  private static final int KEY_AGREEMENT = 4;
  private static final int CERTIFICATE_SIGNING = 5;
  private static final int CRL_SIGNING = 6;

  static final String NETSCAPE_TYPE = "2.16.840.1.113730.1.1";
  private static final int NETSCAPE_CLIENT = 0x80;
  private static final int NETSCAPE_SERVER = 0x40;
  private static final int NETSCAPE_AUTHORITY = 0x04;

  boolean suitsLeaf(X509Certificate leaf) {
    return isAmongUsesOf(leaf)
        && (allows(leaf, DIGITAL_SIGNATURE)
            || allows(leaf, KEY_AGREEMENT)
            || (this == SERVER && allows(leaf, KEY_ENCIPHERMENT)))
        && (leaf.getExtensionValue(NETSCAPE_TYPE) == null
            || isOfNetscapeType(leaf, this == SERVER ? NETSCAPE_SERVER : NETSCAPE_CLIENT));
  }

  boolean suitsIssuer(X509Certificate issuer) {
    return isAmongUsesOf(issuer) && mayIssue(issuer);
  }

  /** Without basic constraints, older signs count; but only for the top of a chain. */
  static boolean mayIssue(X509Certificate issuer) {
    if (!maySignCertificates(issuer)) {
      return false;
    }
    return issuer.getExtensionValue("2.5.29.19") != null
        ? issuer.getBasicConstraints() >= 0
        : (issuer.getVersion() == 1 && Authorities.isRoot(issuer))
            || issuer.getKeyUsage() != null
            || isOfNetscapeType(issuer, NETSCAPE_AUTHORITY);
  }

  static boolean maySignCertificates(X509Certificate issuer) {
    return allows(issuer, CERTIFICATE_SIGNING);
  }

  static boolean maySignRevocations(X509Certificate issuer) {
    return allows(issuer, CRL_SIGNING);
  }

  private boolean isAmongUsesOf(X509Certificate certificate) {
    try {
      List<String> uses = certificate.getExtendedKeyUsage();
      return uses == null
          || !Collections.disjoint(uses, this == SERVER ? SERVER_USES : CLIENT_USES);
    } catch (CertificateParsingException _) {
      return false;
    }
  }

  private static boolean allows(X509Certificate certificate, int use) {
    boolean[] uses = certificate.getKeyUsage();
    // The JDK gives null for a damaged extension too.
    return uses == null ? certificate.getExtensionValue("2.5.29.15") == null : uses[use];
  }

  private static boolean isOfNetscapeType(X509Certificate certificate, int type) {
    Element extension = Element.extension(certificate, NETSCAPE_TYPE);
    // A bit string: its tag, its length, the count of unused bits, and the bits.
    byte[] bits = extension == null ? new byte[0] : extension.bytes();
    return bits.length > 3 && (bits[3] & type) != 0;
  }
}
