package dev.gyre.node.crypto;

import java.security.interfaces.ECKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemHeader;
import org.bouncycastle.util.io.pem.PemObject;
import org.jspecify.annotations.Nullable;

/** Writes a key as "spki", "pkcs1", "pkcs8" or "sec1", encrypted if it is given a cipher. */
public final class KeyWriter {
  private final AsymmetricKey key;
  private final String structure;
  private final @Nullable CipherKind cipher;
  private final byte[] passphrase;

  public KeyWriter(
      AsymmetricKey key, String structure, @Nullable CipherKind cipher, byte[] passphrase) {
    this.key = key;
    this.structure = structure;
    this.cipher = cipher;
    this.passphrase = passphrase.clone();
  }

  public byte[] der() {
    return switch (structure) {
      case "spki" -> key.publicKey().getEncoded();
      case "pkcs1" -> key.privateKey() == null ? key.barePublic() : key.barePrivate();
      case "sec1" -> Asn1.der(sec1(algorithm().getParameters()));
      default -> cipher == null ? pkcs8() : KeyEncryption.sealPkcs8(pkcs8(), cipher, passphrase);
    };
  }

  public String pem() {
    String kind =
        switch (structure) {
          case "pkcs1" -> "RSA ";
          case "sec1" -> "EC ";
          default -> cipher == null ? "" : "ENCRYPTED ";
        };
    String label = kind + (key.privateKey() == null ? "PUBLIC KEY" : "PRIVATE KEY");
    byte[] der = der();
    List<PemHeader> headers = List.of();
    if (cipher != null && !structure.equals("pkcs8")) {
      byte[] iv = Providers.randomBytes(cipher.ivLength());
      der = KeyEncryption.traditional(true, der, cipher, iv, passphrase);
      String info = cipher.name() + "," + HexFormat.of().formatHex(iv);
      headers =
          List.of(
              new PemHeader("Proc-Type", "4,ENCRYPTED"),
              new PemHeader("DEK-Info", info.toUpperCase(Locale.ROOT)));
    }
    return Pem.write(new PemObject(label, headers, der));
  }

  /** The JDK leaves an EC key's point out, and OpenSSL does not. */
  private byte[] pkcs8() {
    return key.type() == KeyType.EC
        ? Asn1.der(Asn1.call(() -> new PrivateKeyInfo(algorithm(), sec1(null))))
        : key.secret().getEncoded();
  }

  private ECPrivateKey sec1(@Nullable ASN1Encodable curve) {
    int bits = Curve.of((ECKey) key.publicKey()).bits;
    return new ECPrivateKey(bits, RawKeys.scalarOf(key), new DERBitString(key.barePublic()), curve);
  }

  private AlgorithmIdentifier algorithm() {
    return SubjectPublicKeyInfo.getInstance(key.publicKey().getEncoded()).getAlgorithm();
  }
}
