package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.DSAParams;
import java.security.interfaces.DSAPrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.DSAPublicKeySpec;
import java.security.spec.ECFieldFp;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.RSAPublicKeySpec;

/**
 * Finds a private key's public one. The JDK has no call for that, so these lead its own
 * constant-time arithmetic to the answer.
 */
final class PublicHalves {
  private PublicHalves() {}

  static PublicKey of(KeyType type, PrivateKey key) throws GeneralSecurityException {
    return switch (key) {
      case RSAPrivateCrtKey rsa ->
          type.factory()
              .generatePublic(
                  new RSAPublicKeySpec(rsa.getModulus(), rsa.getPublicExponent(), rsa.getParams()));
      case DSAPrivateKey dsa -> {
        DSAParams group = dsa.getParams();
        BigInteger y = group.getG().modPow(dsa.getX(), group.getP());
        yield type.factory()
            .generatePublic(new DSAPublicKeySpec(y, group.getP(), group.getQ(), group.getG()));
      }
      case ECPrivateKey ec -> onCurve(ec);
      default -> fromSeed(type, Der.parse(Der.parse(key.getEncoded()).get(2).content).content);
    };
  }

  /**
   * Agreeing a key with the generator gives x. Of the two points there, one verifies a signature.
   */
  private static PublicKey onCurve(ECPrivateKey key) throws GeneralSecurityException {
    ECParameterSpec curve = key.getParams();
    BigInteger x = new BigInteger(1, KeyPairs.agree(key, pointKey(curve.getGenerator(), curve)));
    BigInteger p = ((ECFieldFp) curve.getCurve().getField()).getP();
    BigInteger square =
        x.pow(3).add(curve.getCurve().getA().multiply(x)).add(curve.getCurve().getB());
    // Each of the curves has p = 3 (mod 4), where this power is a square root.
    BigInteger y = square.modPow(p.add(BigInteger.ONE).shiftRight(2), p);
    PublicKey candidate = pointKey(new ECPoint(x, y), curve);
    Signature probe = Signature.getInstance("SHA256withECDSA");
    probe.initSign(key);
    byte[] signature = probe.sign();
    probe.initVerify(candidate);
    return probe.verify(signature) ? candidate : pointKey(new ECPoint(x, p.subtract(y)), curve);
  }

  private static PublicKey pointKey(ECPoint point, ECParameterSpec curve)
      throws GeneralSecurityException {
    return KeyType.EC.factory().generatePublic(new ECPublicKeySpec(point, curve));
  }

  /** Such a private key is just the random bytes that it was generated from. */
  private static PublicKey fromSeed(KeyType type, byte[] seed) throws GeneralSecurityException {
    @SuppressWarnings("serial")
    SecureRandom replay =
        new SecureRandom() {
          @Override
          public void nextBytes(byte[] bytes) {
            System.arraycopy(seed, 0, bytes, 0, bytes.length);
          }
        };
    KeyPairGenerator generator = KeyPairGenerator.getInstance(type.jdkName);
    generator.initialize(new NamedParameterSpec(type.jdkName), replay);
    return generator.generateKeyPair().getPublic();
  }
}
