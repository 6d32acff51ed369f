package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.DSAParams;
import java.security.interfaces.DSAPrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.DSAPublicKeySpec;
import java.security.spec.RSAPublicKeySpec;
import javax.crypto.interfaces.DHPrivateKey;
import javax.crypto.spec.DHParameterSpec;
import javax.crypto.spec.DHPublicKeySpec;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed448PrivateKeyParameters;
import org.bouncycastle.crypto.params.X25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.X448PrivateKeyParameters;

/** Finds a private key's public one, for which the JDK has no call. */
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
      case DHPrivateKey dh -> {
        DHParameterSpec group = dh.getParams();
        BigInteger y = group.getG().modPow(dh.getX(), group.getP());
        yield type.factory().generatePublic(new DHPublicKeySpec(y, group.getP(), group.getG()));
      }
      case ECPrivateKey ec -> CurvePoints.ofScalar(Curve.of(ec), ec.getS());
      default -> RawKeys.readPublic(type, "", ofSeed(type, RawKeys.seedOf(key))).publicKey();
    };
  }

  private static byte[] ofSeed(KeyType type, byte[] seed) {
    return switch (type) {
      case X25519 -> new X25519PrivateKeyParameters(seed).generatePublicKey().getEncoded();
      case X448 -> new X448PrivateKeyParameters(seed).generatePublicKey().getEncoded();
      case ED25519 -> new Ed25519PrivateKeyParameters(seed).generatePublicKey().getEncoded();
      case ED448 -> new Ed448PrivateKeyParameters(seed).generatePublicKey().getEncoded();
      case RSA, RSA_PSS, DSA, DH, EC -> throw Asn1.malformed();
    };
  }
}
