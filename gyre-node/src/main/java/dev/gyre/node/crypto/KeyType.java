package dev.gyre.node.crypto;

import java.security.KeyFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.jspecify.annotations.Nullable;

/** The kinds of asymmetric key. */
public enum KeyType {
  RSA("RSA", "1.2.840.113549.1.1.1"),
  RSA_PSS("RSASSA-PSS", "1.2.840.113549.1.1.10"),
  DSA("DSA", "1.2.840.10040.4.1"),
  DH("DiffieHellman", "1.2.840.113549.1.3.1"),
  EC("EC", "1.2.840.10045.2.1"),
  X25519("X25519", "1.3.101.110"),
  X448("X448", "1.3.101.111"),
  ED25519("Ed25519", "1.3.101.112"),
  ED448("Ed448", "1.3.101.113");

  final String jdkName;
  final String oid;

  KeyType(String jdkName, String oid) {
    this.jdkName = jdkName;
    this.oid = oid;
  }

  public static KeyType named(String nodeName) {
    return Arrays.stream(values())
        .filter(type -> type.nodeName().equalsIgnoreCase(nodeName))
        .findFirst()
        .orElseThrow(() -> Providers.unsupported("keys of the type " + nodeName));
  }

  static Optional<KeyType> find(AlgorithmIdentifier algorithm) {
    return Arrays.stream(values())
        .filter(type -> algorithm.getAlgorithm().getId().equals(type.oid))
        .findFirst();
  }

  public String nodeName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  AlgorithmIdentifier identifier(@Nullable ASN1Encodable parameters) {
    return new AlgorithmIdentifier(new ASN1ObjectIdentifier(oid), parameters);
  }

  KeyFactory factory() {
    return Providers.call(() -> KeyFactory.getInstance(jdkName));
  }
}
