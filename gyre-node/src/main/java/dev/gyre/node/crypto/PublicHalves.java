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
import java.security.spec.ECParameterSpec;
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
    PublicKey generator = CurvePoints.keyAt(curve.getGenerator(), curve);
    BigInteger x = new BigInteger(1, KeyPairs.agree(key, generator));
    PublicKey even = CurvePoints.keyAt(CurvePoints.at(x, false, curve), curve);
    Signature probe = Signature.getInstance("SHA256withECDSA");
    probe.initSign(key);
    byte[] signature = probe.sign();
    probe.initVerify(even);
    return probe.verify(signature)
        ? even
        : CurvePoints.keyAt(CurvePoints.at(x, true, curve), curve);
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
