package dev.gyre.node.crypto;

import dev.gyre.node.engine.JsError;
import java.math.BigInteger;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECFieldFp;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.util.Arrays;

/** Points as SEC 1 writes them. The JDK reads no compressed point, and checks one only in use. */
final class CurvePoints {
  private static final int COMPRESSED = 2;
  private static final int UNCOMPRESSED = 4;

  private CurvePoints() {}

  static PublicKey read(Curve curve, byte[] bytes) {
    int width = curve.width();
    boolean isWhole = bytes.length == 1 + 2 * width && bytes[0] == UNCOMPRESSED;
    if (!isWhole && !(bytes.length == 1 + width && (bytes[0] & ~1) == COMPRESSED)) {
      throw invalid();
    }
    ECParameterSpec parameters = curve.parameters();
    BigInteger x = new BigInteger(1, bytes, 1, width);
    ECPoint point =
        isWhole
            ? new ECPoint(x, new BigInteger(1, bytes, 1 + width, width))
            : at(x, (bytes[0] & 1) == 1, parameters);
    ECPublicKey key = keyAt(point, parameters);
    requireOnCurve(key);
    return key;
  }

  static byte[] compress(byte[] whole) {
    byte[] half = Arrays.copyOf(whole, 1 + whole.length / 2);
    half[0] = (byte) (COMPRESSED | (whole[whole.length - 1] & 1));
    return half;
  }

  /** One of the two points with this x, if the curve has any. */
  static ECPoint at(BigInteger x, boolean isOdd, ECParameterSpec curve) {
    BigInteger p = primeOf(curve);
    // Each of the curves has p = 3 (mod 4), where this power is a square root.
    BigInteger y = squareOfY(x, curve).modPow(p.add(BigInteger.ONE).shiftRight(2), p);
    return new ECPoint(x, y.testBit(0) == isOdd ? y : p.subtract(y));
  }

  static ECPublicKey keyAt(ECPoint point, ECParameterSpec curve) {
    return (ECPublicKey)
        Providers.call(
            () -> KeyType.EC.factory().generatePublic(new ECPublicKeySpec(point, curve)));
  }

  static void requireOnCurve(ECPublicKey key) {
    BigInteger p = primeOf(key.getParams());
    BigInteger x = key.getW().getAffineX();
    BigInteger y = key.getW().getAffineY();
    if (x.max(y).compareTo(p) >= 0 || !y.pow(2).mod(p).equals(squareOfY(x, key.getParams()))) {
      throw invalid();
    }
  }

  private static BigInteger squareOfY(BigInteger x, ECParameterSpec curve) {
    BigInteger ax = curve.getCurve().getA().multiply(x);
    return x.pow(3).add(ax).add(curve.getCurve().getB()).mod(primeOf(curve));
  }

  private static BigInteger primeOf(ECParameterSpec curve) {
    return ((ECFieldFp) curve.getCurve().getField()).getP();
  }

  private static JsError invalid() {
    return JsError.error(
        "ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve");
  }
}
