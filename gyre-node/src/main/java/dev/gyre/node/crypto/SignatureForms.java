package dev.gyre.node.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.security.interfaces.RSAPublicKey;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;

/** The JDK accepts some signatures in a second form, which OpenSSL refuses. */
final class SignatureForms {
  private static final int NULL_THEN_OCTETS = 0x050004;

  private SignatureForms() {}

  /** The JDK also takes halves that are cut short. */
  static boolean hasFullWidth(byte[] signature, BigInteger order) {
    return signature.length == 2 * Math.ceilDiv(order.bitLength(), 8);
  }

  /** The JDK also takes numbers that DER calls negative. */
  static boolean isStrictDer(byte[] signature, BigInteger order) {
    try {
      var _ = StandardDSAEncoding.INSTANCE.decode(order, signature);
      return true;
    } catch (IOException | RuntimeException _) {
      return false;
    }
  }

  /** The JDK also takes a PKCS #1 signature that names its digest without the NULL parameter. */
  static boolean hasNullParameter(byte[] signature, RSAPublicKey key, int digestSize) {
    BigInteger block =
        new BigInteger(1, signature).modPow(key.getPublicExponent(), key.getModulus());
    return (block.shiftRight(Byte.SIZE * (digestSize + 1)).intValue() & 0xFFFFFF)
        == NULL_THEN_OCTETS;
  }
}
