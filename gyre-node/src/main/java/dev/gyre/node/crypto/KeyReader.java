package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.DHParameter;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemHeader;
import org.bouncycastle.util.io.pem.PemObject;
import org.jspecify.annotations.Nullable;

/** Reads keys: SPKI, PKCS #1, PKCS #8, SEC 1 and certificates, each known by its structure. */
public final class KeyReader {
  private KeyReader() {}

  /** Of several blocks, a public key is taken first, then a certificate, then a private key. */
  public static AsymmetricKey fromPem(
      byte[] text, boolean wantsPrivate, byte @Nullable [] passphrase) {
    List<PemObject> blocks = Pem.read(text);
    PemObject block =
        (wantsPrivate ? Stream.of("PRIVATE KEY") : Stream.of("PUBLIC KEY", "CERTIFICATE", "KEY"))
            .flatMap(label -> firstOf(blocks, label).stream())
            .findFirst()
            .orElseThrow(Asn1::malformed);
    return fromDer(Asn1.call(() -> decrypted(block, passphrase)), passphrase);
  }

  public static AsymmetricKey fromDer(byte[] bytes, byte @Nullable [] passphrase) {
    return Asn1.call(() -> fromStructure(Asn1.sequence(bytes), passphrase));
  }

  /** The size of the prime in PEM's {@code DH PARAMETERS}, if the text has any. */
  public static Optional<Integer> primeBitsFromPem(byte[] text) {
    return firstOf(Pem.read(text), "DH PARAMETERS")
        .map(block -> Asn1.call(() -> DHParameter.getInstance(block.getContent()).getP()))
        .map(prime -> prime.bitLength());
  }

  static AsymmetricKey wrapped(AlgorithmIdentifier algorithm, ASN1Encodable barePrivate) {
    return AsymmetricKey.ofPkcs8(
        Asn1.der(Asn1.call(() -> new PrivateKeyInfo(algorithm, barePrivate))));
  }

  private static AsymmetricKey fromStructure(ASN1Sequence key, byte @Nullable [] passphrase)
      throws IOException {
    ASN1Encodable second = key.getObjectAt(1);
    if (key.getObjectAt(0) instanceof ASN1Sequence) {
      return switch (second) {
        case ASN1BitString _ -> AsymmetricKey.ofSpki(Asn1.der(key));
        case ASN1OctetString _ ->
            AsymmetricKey.ofPkcs8(
                KeyEncryption.openPkcs8(
                    EncryptedPrivateKeyInfo.getInstance(key), required(passphrase)));
        default -> CertificateFields.keyOf(Certificates.fromDer(key.getEncoded()));
      };
    }
    AlgorithmIdentifier rsa = KeyType.RSA.identifier(DERNull.INSTANCE);
    return switch (second) {
      case ASN1Sequence _ -> AsymmetricKey.ofPkcs8(Asn1.der(key));
      case ASN1OctetString _ ->
          wrapped(
              KeyType.EC.identifier(ECPrivateKey.getInstance(key).getParametersObject()),
              new DERSequence(new ASN1Encodable[] {key.getObjectAt(0), second}));
      case ASN1Integer _ when key.size() == 2 ->
          AsymmetricKey.ofSpki(Asn1.der(new SubjectPublicKeyInfo(rsa, key)));
      case ASN1Integer _ when key.size() == 6 -> {
        ASN1Encodable[] group = {second, key.getObjectAt(2), key.getObjectAt(3)};
        yield wrapped(KeyType.DSA.identifier(new DERSequence(group)), key.getObjectAt(5));
      }
      case ASN1Integer _ -> wrapped(rsa, key);
      default -> throw Asn1.malformed();
    };
  }

  private static Optional<PemObject> firstOf(List<PemObject> blocks, String label) {
    return blocks.stream().filter(block -> block.getType().endsWith(label)).findFirst();
  }

  private static byte[] decrypted(PemObject block, byte @Nullable [] passphrase) {
    for (Object each : block.getHeaders()) {
      if (each instanceof PemHeader header && header.getName().equals("DEK-Info")) {
        String[] cipherAndIv = header.getValue().split(",", 2);
        return KeyEncryption.traditional(
            false,
            block.getContent(),
            CipherKind.named(cipherAndIv[0]),
            HexFormat.of().parseHex(cipherAndIv[1]),
            required(passphrase));
      }
    }
    return block.getContent();
  }

  private static byte[] required(byte @Nullable [] passphrase) {
    if (passphrase == null) {
      throw JsError.error(
          "ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED",
          "error:07880109:common libcrypto routines::interrupted or cancelled");
    }
    return passphrase;
  }
}
