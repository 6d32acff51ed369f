package dev.gyre.node.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.crypto.agreement.ECDHBasicAgreement;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSAEncoding;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.bouncycastle.util.BigIntegers;

/** The arithmetic of secp256k1, which the JDK has dropped. */
final class Koblitz {
  private static final Curve CURVE = Curve.SECP256K1;
  private static final ECDomainParameters GROUP =
      new ECDomainParameters(CurvePoints.groupOf(CURVE));

  private Koblitz() {}

  static AsymmetricKey generate(SecureRandom random) {
    BigInteger scalar =
        BigIntegers.createRandomInRange(
            BigInteger.ONE, GROUP.getN().subtract(BigInteger.ONE), random);
    return RawKeys.readScalar(CURVE.nodeName(), scalar.toByteArray());
  }

  static byte[] agree(AsymmetricKey own, AsymmetricKey other) {
    var agreement = new ECDHBasicAgreement();
    agreement.init(secretOf(own));
    return BigIntegers.asUnsignedByteArray(
        CURVE.width(), agreement.calculateAgreement(pointOf(other)));
  }

  /** The nonce comes from the key and the hash, as in RFC 6979. */
  static byte[] sign(AsymmetricKey key, byte[] hash, boolean isFixedWidth) {
    var signer = new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest()));
    signer.init(true, secretOf(key));
    BigInteger[] pair = signer.generateSignature(hash);
    return Asn1.call(() -> encoding(isFixedWidth).encode(GROUP.getN(), pair[0], pair[1]));
  }

  static boolean verify(AsymmetricKey key, byte[] hash, boolean isFixedWidth, byte[] signature) {
    BigInteger[] pair;
    try {
      pair = encoding(isFixedWidth).decode(GROUP.getN(), signature);
    } catch (IOException | RuntimeException _) {
      return false;
    }
    var signer = new ECDSASigner();
    signer.init(false, pointOf(key));
    return signer.verifySignature(hash, pair[0], pair[1]);
  }

  private static DSAEncoding encoding(boolean isFixedWidth) {
    return isFixedWidth ? PlainDSAEncoding.INSTANCE : StandardDSAEncoding.INSTANCE;
  }

  private static ECPrivateKeyParameters secretOf(AsymmetricKey key) {
    return new ECPrivateKeyParameters(RawKeys.scalarOf(key), GROUP);
  }

  private static ECPublicKeyParameters pointOf(AsymmetricKey key) {
    return new ECPublicKeyParameters(CurvePoints.decode(CURVE, key.barePublic()), GROUP);
  }
}
