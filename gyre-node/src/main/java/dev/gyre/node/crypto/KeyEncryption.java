package dev.gyre.node.crypto;

import java.util.Arrays;
import java.util.Map;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.EncryptionScheme;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.generators.OpenSSLPBEParametersGenerator;
import org.bouncycastle.crypto.params.KeyParameter;

/** Private keys under a passphrase: by PKCS #8 with PBES2, and in OpenSSL's older way. */
final class KeyEncryption {
  private static final Map<ASN1ObjectIdentifier, Digest> HMACS =
      Map.of(
          PKCSObjectIdentifiers.id_hmacWithSHA1, Digest.SHA1,
          PKCSObjectIdentifiers.id_hmacWithSHA224, Digest.SHA224,
          PKCSObjectIdentifiers.id_hmacWithSHA256, Digest.SHA256,
          PKCSObjectIdentifiers.id_hmacWithSHA384, Digest.SHA384,
          PKCSObjectIdentifiers.id_hmacWithSHA512, Digest.SHA512);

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
    var hmac = new AlgorithmIdentifier(PKCSObjectIdentifiers.id_hmacWithSHA256, DERNull.INSTANCE);
    var scheme =
        new PBES2Parameters(
            new KeyDerivationFunc(
                PKCSObjectIdentifiers.id_PBKDF2, new PBKDF2Params(salt, ITERATIONS, hmac)),
            new EncryptionScheme(new ASN1ObjectIdentifier(cipher.oid()), new DEROctetString(iv)));
    return Asn1.der(
        new EncryptedPrivateKeyInfo(
            new AlgorithmIdentifier(PKCSObjectIdentifiers.id_PBES2, scheme),
            CipherRun.whole(cipher, true, secret, iv, key)));
  }

  static byte[] openPkcs8(EncryptedPrivateKeyInfo sealed, byte[] passphrase) {
    AlgorithmIdentifier algorithm = sealed.getEncryptionAlgorithm();
    PBES2Parameters scheme =
        algorithm.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBES2)
            ? PBES2Parameters.getInstance(algorithm.getParameters())
            : null;
    if (scheme == null
        || !scheme.getKeyDerivationFunc().getAlgorithm().equals(PKCSObjectIdentifiers.id_PBKDF2)) {
      throw Providers.unsupported("keys that are encrypted other than by PBES2 with PBKDF2");
    }
    var derivation = PBKDF2Params.getInstance(scheme.getKeyDerivationFunc().getParameters());
    EncryptionScheme encryption = scheme.getEncryptionScheme();
    CipherKind cipher =
        CipherKind.ALL.stream()
            .filter(kind -> encryption.getAlgorithm().getId().equals(kind.oid()))
            .findFirst()
            .orElseThrow(Asn1::malformed);
    Digest digest = HMACS.get(derivation.getPrf().getAlgorithm());
    if (digest == null) {
      throw Asn1.malformed();
    }
    int iterations = derivation.getIterationCount().intValueExact();
    byte[] secret =
        Derivation.pbkdf2(digest, passphrase, derivation.getSalt(), iterations, cipher.keyLength());
    byte[] iv =
        cipher.ivLength() == 0
            ? new byte[0]
            : ASN1OctetString.getInstance(encryption.getParameters()).getOctets();
    return CipherRun.whole(cipher, false, secret, iv, sealed.getEncryptedData());
  }

  /** The cipher's key comes from the passphrase and the start of the IV. */
  static byte[] traditional(
      boolean encrypts, byte[] key, CipherKind cipher, byte[] iv, byte[] passphrase) {
    var derivation = new OpenSSLPBEParametersGenerator();
    derivation.init(passphrase, Arrays.copyOf(iv, 8));
    var secret =
        (KeyParameter) derivation.generateDerivedParameters(Byte.SIZE * cipher.keyLength());
    return CipherRun.whole(cipher, encrypts, secret.getKey(), iv, key);
  }
}
