package dev.gyre.node.crypto;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Jobs;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.function.Supplier;
import org.bouncycastle.util.BigIntegers;

/** Primes, and Diffie-Hellman on them. Numbers cross as unsigned bytes, the highest first. */
public final class PrimesBinding {
  private PrimesBinding() {}

  public static void install(Exports exports, Host host) {
    SecureRandom random = Providers.randomOf(host);
    exports.function("named", a -> bytesOf(PrimeFields.named(a.string(0))));
    exports.function("faults", a -> PrimeFields.faultsOf(number(a, 0), number(a, 1)));
    exports.function("newSecret", a -> bytesOf(PrimeFields.newSecret(number(a, 0), random)));
    exports.function("power", a -> bytesOf(number(a, 0).modPow(number(a, 1), number(a, 2))));
    exports.function("agree", a -> PrimeFields.agree(number(a, 0), number(a, 1), number(a, 2)));
    Jobs.define(exports, host, "check", PrimesBinding::check);
    Jobs.define(exports, host, "generate", a -> generate(a, random));
    Jobs.define(exports, host, "generateKeyPair", a -> generateKeyPair(a, random));
  }

  private static Supplier<Object> check(Arguments a) {
    BigInteger candidate = number(a, 1);
    return () -> Primes.isPrime(candidate);
  }

  /** (callback, bits, is safe, step, remainder) */
  private static Supplier<Object> generate(Arguments a, SecureRandom random) {
    int bits = a.int32(1);
    boolean safe = a.bool(2);
    BigInteger step = number(a, 3);
    BigInteger remainder = number(a, 4);
    return () -> bytesOf(Primes.generate(bits, safe, step, remainder, random));
  }

  /** (callback, generator, prime, and without one the bits of a new one) */
  private static Supplier<Object> generateKeyPair(Arguments a, SecureRandom random) {
    BigInteger generator = BigInteger.valueOf(a.int32(1));
    BigInteger given = a.isAbsent(2) ? null : number(a, 2);
    int bits = a.int32(3);
    return () -> {
      BigInteger prime =
          given != null
              ? given
              : Primes.generate(bits, true, BigInteger.valueOf(24), BigInteger.valueOf(23), random);
      return new Opaque(PrimeFields.generate(prime, generator, random));
    };
  }

  private static BigInteger number(Arguments a, int index) {
    return new BigInteger(1, a.copyOfBytes(index));
  }

  private static byte[] bytesOf(BigInteger number) {
    return BigIntegers.asUnsignedByteArray(number);
  }
}
