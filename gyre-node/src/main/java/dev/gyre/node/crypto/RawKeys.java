package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.ECPrivateKeySpec;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.BigIntegers;

/** Keys on curves as bare bytes, with nothing around them to name the curve. */
public final class RawKeys {
  private RawKeys() {}

  /** Only {@link KeyType#EC} reads {@code curve}. */
  public static AsymmetricKey readPublic(KeyType type, String curve, byte[] bytes) {
    if (type == KeyType.EC) {
      return new AsymmetricKey(type, CurvePoints.read(Curve.named(curve), bytes), null);
    }
    return AsymmetricKey.ofSpki(
        Asn1.der(new SubjectPublicKeyInfo(type.identifier(null), sized(type, bytes))));
  }

  /** For the Edwards and Montgomery curves. */
  static AsymmetricKey readPrivate(KeyType type, byte[] bytes) {
    return KeyReader.wrapped(type.identifier(null), new DEROctetString(sized(type, bytes)));
  }

  /** The other way. */
  static byte[] seedOf(PrivateKey key) {
    return Asn1.call(
        () ->
            ASN1OctetString.getInstance(
                    PrivateKeyInfo.getInstance(key.getEncoded()).parsePrivateKey())
                .getOctets());
  }

  public static byte[] writePublic(AsymmetricKey key, boolean compresses) {
    return compresses
        ? CurvePoints.compress(Curve.of((ECKey) key.publicKey()), key.barePublic())
        : key.barePublic();
  }

  public static AsymmetricKey readScalar(String curveName, byte[] bytes) {
    Curve curve = Curve.named(curveName);
    BigInteger scalar = new BigInteger(1, bytes);
    PublicKey point = CurvePoints.ofScalar(curve, scalar);
    var secret = new ECPrivateKeySpec(scalar, curve.parameters());
    return new AsymmetricKey(
        KeyType.EC, point, Providers.call(() -> KeyType.EC.factory().generatePrivate(secret)));
  }

  public static byte[] writeScalar(AsymmetricKey key) {
    return BigIntegers.asUnsignedByteArray(scalarOf(key));
  }

  static BigInteger scalarOf(AsymmetricKey key) {
    return ((ECPrivateKey) key.secret()).getS();
  }

  private static byte[] sized(KeyType type, byte[] bytes) {
    int size =
        switch (type) {
          case X25519, ED25519 -> 32;
          case X448 -> 56;
          case ED448 -> 57;
          case RSA, RSA_PSS, DSA, DH, EC -> throw Asn1.malformed();
        };
    if (bytes.length != size) {
      throw JsError.typeError(
          "ERR_CRYPTO_INVALID_JWK", "An " + type.jdkName + " key has " + size + " bytes");
    }
    return bytes;
  }
}
