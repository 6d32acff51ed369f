package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import javax.crypto.KeyAgreement;
import javax.crypto.interfaces.DHPrivateKey;
import javax.crypto.interfaces.DHPublicKey;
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
    if (type == KeyType.EC && Curve.named(options.curve) == Curve.SECP256K1) {
      return Koblitz.generate(random);
    }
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
                case DH -> throw new IllegalArgumentException("A DH key needs a group");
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
    if (own.type() != other.type()) {
      throw JsError.error(
          "ERR_CRYPTO_INCOMPATIBLE_KEY",
          "Incompatible key types for Diffie-Hellman: %s and %s"
              .formatted(own.type().nodeName(), other.type().nodeName()));
    }
    if (!own.details().equals(other.details())) {
      throw Providers.refusal("1C8000CB", "mismatching domain parameters");
    }
    if (own.type() == KeyType.DH) {
      return PrimeFields.agree((DHPrivateKey) own.secret(), (DHPublicKey) other.publicKey());
    }
    if (own.isKoblitz()) {
      return Koblitz.agree(own, other);
    }
    return Providers.call(
        () -> {
          KeyAgreement agreement =
              KeyAgreement.getInstance(own.type() == KeyType.EC ? "ECDH" : "XDH");
          agreement.init(own.secret());
          try {
            agreement.doPhase(other.publicKey(), true);
          } catch (InvalidKeyException _) {
            throw Providers.refusal("1C8000A4", "failed during derivation");
          }
          return agreement.generateSecret();
        });
  }
}
