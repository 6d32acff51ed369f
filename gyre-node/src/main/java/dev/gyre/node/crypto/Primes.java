package dev.gyre.node.crypto;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.stream.IntStream;

/** Finds and tests primes. */
final class Primes {
  /** A composite passes once in 2 to this power. */
  private static final int CERTAINTY = 128;

  /** The odd primes below this rule out most candidates by one division. */
  private static final int SIEVE_LIMIT = 2000;

  private static final BigInteger SMALL_PRIMES =
      IntStream.range(3, SIEVE_LIMIT)
          .mapToObj(BigInteger::valueOf)
          .filter(number -> number.isProbablePrime(CERTAINTY))
          .reduce(BigInteger.ONE, BigInteger::multiply);

  private Primes() {}

  static boolean isPrime(BigInteger number) {
    return number.isProbablePrime(CERTAINTY);
  }

  static boolean isSafe(BigInteger number) {
    return isPrime(number.shiftRight(1)) && isPrime(number);
  }

  /** One of {@code bits} bits that leaves {@code remainder} when divided by {@code step}. */
  static BigInteger generate(
      int bits, boolean safe, BigInteger step, BigInteger remainder, SecureRandom random) {
    // Far more than it takes where there is any such prime.
    for (long tries = 0; tries < 1000L * bits * bits; tries++) {
      BigInteger start = new BigInteger(bits, random).setBit(bits - 1);
      BigInteger candidate = start.subtract(start.mod(step)).add(remainder);
      if (candidate.bitLength() == bits
          && mayBePrime(candidate, safe)
          && (safe ? isSafe(candidate) : isPrime(candidate))) {
        return candidate;
      }
      if (!step.gcd(remainder).equals(BigInteger.ONE) && bits > Integer.SIZE) {
        break;
      }
    }
    throw JsError.error(
        "ERR_CRYPTO_OPERATION_FAILED", "There is no such prime of " + bits + " bits");
  }

  private static boolean mayBePrime(BigInteger candidate, boolean safe) {
    if (candidate.bitLength() <= Integer.SIZE) {
      return true;
    }
    BigInteger both = safe ? candidate.multiply(candidate.shiftRight(1)) : candidate;
    return both.testBit(0) && both.gcd(SMALL_PRIMES).equals(BigInteger.ONE);
  }
}
