package dev.gyre.node.crypto;

import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/** Makes key pairs, and the secret that two of them agree on. */
public final class KeyPairs {
  /**
   * Each type of key reads its own part of this.
   *
   * @param pss what an RSA-PSS key is restricted to, if anything
   */
  public record Options(int bits, long exponent, String curve, @Nullable PSSParameterSpec pss) {}

  private KeyPairs() {}

  public static PSSParameterSpec pss(Digest digest, Digest mask, int saltLength) {
    return new PSSParameterSpec(
        digest.jdkName,
        "MGF1",
        new MGF1ParameterSpec(mask.jdkName),
        saltLength,
        PSSParameterSpec.TRAILER_FIELD_BC);
  }

  public static AsymmetricKey generate(KeyType type, Options options, SecureRandom random) {
    KeyPair pair =
        Providers.call(
            () -> {
              KeyPairGenerator generator = KeyPairGenerator.getInstance(type.jdkName);
              switch (type) {
                case RSA, RSA_PSS ->
                    generator.initialize(
                        new RSAKeyGenParameterSpec(
                            options.bits, BigInteger.valueOf(options.exponent), options.pss),
                        random);
                case DSA -> generator.initialize(options.bits, random);
                case EC ->
                    generator.initialize(
                        new ECGenParameterSpec(Curve.named(options.curve).oid), random);
                case X25519, X448, ED25519, ED448 ->
                    generator.initialize(new NamedParameterSpec(type.jdkName), random);
              }
              return generator.generateKeyPair();
            });
    return new AsymmetricKey(type, pair.getPublic(), pair.getPrivate());
  }

  public static byte[] agree(AsymmetricKey own, AsymmetricKey other) {
    return agree(own.secret(), other.publicKey());
  }

  static byte[] agree(PrivateKey own, PublicKey other) {
    return Providers.call(
        () -> {
          KeyAgreement agreement =
              KeyAgreement.getInstance(own.getAlgorithm().equals("EC") ? "ECDH" : "XDH");
          agreement.init(own);
          agreement.doPhase(other, true);
          return agreement.generateSecret();
        });
  }
}
