package dev.gyre.node.crypto;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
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
      case "sec1" -> sec1();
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
    String headers = "";
    if (cipher != null && !structure.equals("pkcs8")) {
      byte[] iv = Providers.randomBytes(cipher.ivLength());
      der = KeyEncryption.traditional(true, der, cipher, iv, passphrase);
      String info = cipher.name() + "," + HexFormat.of().formatHex(iv);
      headers = "Proc-Type: 4,ENCRYPTED\nDEK-Info: " + info.toUpperCase(Locale.ROOT) + "\n\n";
    }
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + label + "-----\n" + headers + body + "\n-----END " + label + "-----\n";
  }

  /** The JDK leaves an EC key's point out, and OpenSSL does not. */
  private byte[] pkcs8() {
    if (key.type() != KeyType.EC) {
      return key.secret().getEncoded();
    }
    Der whole = Der.parse(key.secret().getEncoded());
    Der bare = Der.parse(key.barePrivate());
    byte[] withPoint = Der.sequence(bare.get(0), bare.get(1), point()).encoded();
    return Der.sequence(whole.get(0), whole.get(1), new Der(Der.OCTET_STRING, withPoint)).encoded();
  }

  private Der point() {
    return Der.nest(Der.FIRST_OPTIONAL + 1, Der.bits(key.barePublic()));
  }

  private byte[] sec1() {
    Der bare = Der.parse(key.barePrivate());
    Der curve = Der.parse(key.publicKey().getEncoded()).get(0).get(1);
    return Der.sequence(bare.get(0), bare.get(1), Der.nest(Der.FIRST_OPTIONAL, curve), point())
        .encoded();
  }
}
