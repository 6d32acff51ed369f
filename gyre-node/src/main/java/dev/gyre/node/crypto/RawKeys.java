package dev.gyre.node.crypto;

import dev.gyre.node.engine.JsError;
import java.math.BigInteger;
import java.security.interfaces.ECPrivateKey;

/** Keys on curves as bare bytes, with nothing around them to name the curve. */
public final class RawKeys {
  private RawKeys() {}

  /** Only {@link KeyType#EC} reads {@code curve}. */
  public static AsymmetricKey readPublic(KeyType type, String curve, byte[] bytes) {
    if (type == KeyType.EC) {
      return new AsymmetricKey(type, CurvePoints.read(Curve.named(curve), bytes), null);
    }
    return AsymmetricKey.ofSpki(
        Der.sequence(Der.sequence(Der.oid(type.oid)), Der.bits(sized(type, bytes))).encoded());
  }

  /** For the Edwards and Montgomery curves. */
  static AsymmetricKey readPrivate(KeyType type, byte[] bytes) {
    return KeyReader.wrapped(
        Der.sequence(Der.oid(type.oid)), new Der(Der.OCTET_STRING, sized(type, bytes)).encoded());
  }

  public static byte[] writePublic(AsymmetricKey key, boolean compresses) {
    return compresses ? CurvePoints.compress(key.barePublic()) : key.barePublic();
  }

  public static AsymmetricKey readScalar(String curveName, byte[] bytes) {
    Curve curve = Curve.named(curveName);
    BigInteger scalar = new BigInteger(1, bytes);
    if (scalar.signum() == 0 || scalar.compareTo(curve.parameters().getOrder()) >= 0) {
      throw JsError.rangeError(
          "ERR_CRYPTO_INVALID_KEYTYPE", "Private key is not valid for specified curve.");
    }
    Der secret = new Der(Der.OCTET_STRING, Numbers.unsigned(scalar, curve.width()));
    return KeyReader.wrapped(
        Der.sequence(Der.oid(KeyType.EC.oid), Der.oid(curve.oid)),
        Der.sequence(Der.integer(1), secret).encoded());
  }

  public static byte[] writeScalar(AsymmetricKey key) {
    return Numbers.unsigned(((ECPrivateKey) key.secret()).getS(), 0);
  }

  private static byte[] sized(KeyType type, byte[] bytes) {
    int size =
        switch (type) {
          case X25519, ED25519 -> 32;
          case X448 -> 56;
          case ED448 -> 57;
          case RSA, RSA_PSS, DSA, EC -> throw Der.malformed();
        };
    if (bytes.length != size) {
      throw JsError.typeError(
          "ERR_CRYPTO_INVALID_JWK", "An " + type.jdkName + " key has " + size + " bytes");
    }
    return bytes;
  }
}
