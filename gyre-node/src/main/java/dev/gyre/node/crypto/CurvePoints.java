package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.PublicKey;
import java.security.spec.ECPublicKeySpec;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;

/** Points as SEC 1 writes them. The JDK reads no compressed point, and checks one only in use. */
final class CurvePoints {
  private CurvePoints() {}

  static PublicKey read(Curve curve, byte[] bytes) {
    return keyAt(curve, decode(curve, bytes));
  }

  static byte[] compress(Curve curve, byte[] whole) {
    return decode(curve, whole).getEncoded(true);
  }

  static PublicKey ofScalar(Curve curve, BigInteger scalar) {
    X9ECParameters group = groupOf(curve);
    if (scalar.signum() <= 0 || scalar.compareTo(group.getN()) >= 0) {
      throw JsError.rangeError(
          "ERR_CRYPTO_INVALID_KEYTYPE", "Private key is not valid for specified curve.");
    }
    return keyAt(curve, new FixedPointCombMultiplier().multiply(group.getG(), scalar).normalize());
  }

  static ECPoint decode(Curve curve, byte[] bytes) {
    try {
      ECPoint point = groupOf(curve).getCurve().decodePoint(bytes);
      if (!point.isInfinity()) {
        return point;
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      // It is not on the curve, or not of a point's form.
    }
    throw JsError.error(
        "ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve");
  }

  private static PublicKey keyAt(Curve curve, ECPoint point) {
    var place =
        new java.security.spec.ECPoint(
            point.getAffineXCoord().toBigInteger(), point.getAffineYCoord().toBigInteger());
    return Providers.call(
        () -> KeyType.EC.factory().generatePublic(new ECPublicKeySpec(place, curve.parameters())));
  }

  static X9ECParameters groupOf(Curve curve) {
    return CustomNamedCurves.getByOID(new ASN1ObjectIdentifier(curve.oid));
  }
}
