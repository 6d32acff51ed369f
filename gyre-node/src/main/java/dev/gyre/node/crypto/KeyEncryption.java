package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Private keys under a passphrase: by PKCS #8 with PBES2, and in OpenSSL's older way. */
final class KeyEncryption {
  private static final String PBES2 = "1.2.840.113549.1.5.13";
  private static final String PBKDF2 = "1.2.840.113549.1.5.12";
  private static final Map<Digest, String> HMACS =
      Map.of(
          Digest.SHA1, "1.2.840.113549.2.7",
          Digest.SHA256, "1.2.840.113549.2.9",
          Digest.SHA384, "1.2.840.113549.2.10",
          Digest.SHA512, "1.2.840.113549.2.11");

  /** As OpenSSL's. */
  private static final int ITERATIONS = 2048;

  private KeyEncryption() {}

  static byte[] sealPkcs8(byte[] key, CipherKind cipher, byte[] passphrase) {
    if (cipher.oid().isEmpty()) {
      throw Providers.unsupported("encrypting a key with " + cipher.name());
    }
    byte[] salt = Providers.randomBytes(16);
    byte[] iv = Providers.randomBytes(cipher.ivLength());
    byte[] secret =
        Derivation.pbkdf2(Digest.SHA256, passphrase, salt, ITERATIONS, cipher.keyLength());
    Der hmac = Der.sequence(Der.oid(HMACS.getOrDefault(Digest.SHA256, "")), Der.nest(Der.NULL));
    Der derivation =
        Der.sequence(
            Der.oid(PBKDF2),
            Der.sequence(new Der(Der.OCTET_STRING, salt), Der.integer(ITERATIONS), hmac));
    Der encryption = Der.sequence(Der.oid(cipher.oid()), new Der(Der.OCTET_STRING, iv));
    return Der.sequence(
            Der.sequence(Der.oid(PBES2), Der.sequence(derivation, encryption)),
            new Der(Der.OCTET_STRING, CipherRun.whole(cipher, true, secret, iv, key)))
        .encoded();
  }

  static byte[] openPkcs8(Der sealed, byte[] passphrase) {
    Der scheme = sealed.get(0);
    if (!scheme.get(0).isOid(PBES2) || !scheme.get(1).get(0).get(0).isOid(PBKDF2)) {
      throw Providers.unsupported("keys that are encrypted other than by PBES2 with PBKDF2");
    }
    Der derivation = scheme.get(1).get(0).get(1);
    List<Der> encryption = scheme.get(1).get(1).parts();
    CipherKind cipher =
        CipherKind.ALL.stream()
            .filter(kind -> encryption.getFirst().isOid(kind.oid()))
            .findFirst()
            .orElseThrow(Der::malformed);
    Der hmac = derivation.parts().getLast();
    Digest digest =
        hmac.tag != Der.SEQUENCE
            ? Digest.SHA1
            : HMACS.entrySet().stream()
                .filter(known -> hmac.get(0).isOid(known.getValue()))
                .findFirst()
                .orElseThrow(Der::malformed)
                .getKey();
    int iterations = new BigInteger(1, derivation.get(1).content).intValue();
    byte[] secret =
        Derivation.pbkdf2(
            digest, passphrase, derivation.get(0).content, iterations, cipher.keyLength());
    byte[] iv = cipher.ivLength() == 0 ? new byte[0] : encryption.getLast().content;
    return CipherRun.whole(cipher, false, secret, iv, sealed.get(1).content);
  }

  /** The cipher's key is chained MD5 of the passphrase and the start of the IV. */
  static byte[] traditional(
      boolean encrypts, byte[] key, CipherKind cipher, byte[] iv, byte[] passphrase) {
    MessageDigest md5 = Digest.MD5.start();
    byte[] secret = {};
    for (byte[] last = {}; secret.length < cipher.keyLength(); secret = Der.join(secret, last)) {
      last = md5.digest(Der.join(last, passphrase, Arrays.copyOf(iv, 8)));
    }
    return CipherRun.whole(cipher, encrypts, Arrays.copyOf(secret, cipher.keyLength()), iv, key);
  }
}
