package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Locale;
import javax.crypto.interfaces.DHPrivateKey;
import javax.crypto.interfaces.DHPublicKey;
import javax.crypto.spec.DHPrivateKeySpec;
import org.bouncycastle.crypto.agreement.DHStandardGroups;
import org.bouncycastle.util.BigIntegers;

/** Diffie-Hellman modulo a prime. The JDK's refuses sizes that OpenSSL takes. */
final class PrimeFields {
  // OpenSSL's flags for what is wrong with a group.
  private static final int NOT_PRIME = 1;
  private static final int NOT_SAFE = 2;
  private static final int UNSUITABLE_GENERATOR = 8;

  private PrimeFields() {}

  /** The primes of RFC 2409 and RFC 3526, whose generator is 2. */
  static BigInteger named(String group) {
    var parameters =
        switch (group.toLowerCase(Locale.ROOT)) {
          case "modp1" -> DHStandardGroups.rfc2409_768;
          case "modp2" -> DHStandardGroups.rfc2409_1024;
          case "modp5" -> DHStandardGroups.rfc3526_1536;
          case "modp14" -> DHStandardGroups.rfc3526_2048;
          case "modp15" -> DHStandardGroups.rfc3526_3072;
          case "modp16" -> DHStandardGroups.rfc3526_4096;
          case "modp17" -> DHStandardGroups.rfc3526_6144;
          case "modp18" -> DHStandardGroups.rfc3526_8192;
          default -> throw JsError.error("ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group");
        };
    return parameters.getP();
  }

  static int faultsOf(BigInteger prime, BigInteger generator) {
    int ofGenerator =
        generator.add(BigInteger.ONE).compareTo(prime) >= 0 ? UNSUITABLE_GENERATOR : 0;
    return ofGenerator | (Primes.isSafe(prime) ? 0 : Primes.isPrime(prime) ? NOT_SAFE : NOT_PRIME);
  }

  static BigInteger newSecret(BigInteger prime, SecureRandom random) {
    int bits = Math.max(prime.bitLength() - 1, 2);
    return new BigInteger(bits, random).setBit(bits - 1);
  }

  static AsymmetricKey generate(BigInteger prime, BigInteger generator, SecureRandom random) {
    var secret = new DHPrivateKeySpec(newSecret(prime, random), prime, generator);
    return AsymmetricKey.ofPkcs8(
        Providers.call(() -> KeyType.DH.factory().generatePrivate(secret)).getEncoded());
  }

  static byte[] agree(DHPrivateKey own, DHPublicKey other) {
    BigInteger prime = own.getParams().getP();
    if (!prime.equals(other.getParams().getP())
        || !own.getParams().getG().equals(other.getParams().getG())) {
      throw Providers.refusal("1C8000CB", "mismatching domain parameters");
    }
    return agree(prime, own.getX(), other.getY());
  }

  /** The secret has the prime's length. A key of 0, 1 or -1 would force its value. */
  static byte[] agree(BigInteger prime, BigInteger own, BigInteger other) {
    boolean isSmall = other.compareTo(BigInteger.ONE) <= 0;
    if (isSmall || other.add(BigInteger.ONE).compareTo(prime) >= 0) {
      throw JsError.rangeError(
          "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too " + (isSmall ? "small" : "large"));
    }
    return BigIntegers.asUnsignedByteArray(
        Math.ceilDiv(prime.bitLength(), Byte.SIZE), other.modPow(own, prime));
  }
}
