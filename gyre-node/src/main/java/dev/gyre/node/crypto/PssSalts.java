package dev.gyre.node.crypto;

import java.security.interfaces.RSAKey;
import java.security.spec.PSSParameterSpec;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lengths that a PSS salt may have. OpenSSL can find it as it verifies; the JDK is told. */
final class PssSalts {
  private static final int AS_DIGEST = -1;
  private static final int ANY = -2;
  private static final int LONGEST = -3;
  private static final int ANY_BUT_SIGN_AS_DIGEST = -4;

  private PssSalts() {}

  /**
   * A signer takes the first.
   *
   * @param asked a count of bytes, one of OpenSSL's negative numbers, or null for the key's own
   */
  static IntStream lengths(RSAKey key, int digestSize, @Nullable Integer asked, boolean signs) {
    PSSParameterSpec limits = (PSSParameterSpec) key.getParams();
    int least = limits == null ? 0 : limits.getSaltLength();
    int longest = Math.ceilDiv(key.getModulus().bitLength() - 1, 8) - digestSize - 2;
    int wanted = asked != null ? asked : limits == null ? ANY : least;
    boolean isOpen = wanted == ANY || wanted == ANY_BUT_SIGN_AS_DIGEST;
    if (wanted < ANY_BUT_SIGN_AS_DIGEST || (isOpen && signs && limits != null)) {
      throw Providers.refusal("1C800070", "invalid salt length");
    }
    if (isOpen && !signs) {
      return IntStream.concat(IntStream.of(longest, digestSize), IntStream.range(least, longest))
          .filter(length -> length >= least && length <= longest);
    }
    int length =
        switch (wanted) {
          case AS_DIGEST -> digestSize;
          case ANY, LONGEST -> Math.max(longest, 0);
          case ANY_BUT_SIGN_AS_DIGEST -> Math.clamp(longest, 0, digestSize);
          // No key has room for more, and the JDK's sums would overflow.
          default -> Math.min(wanted, Short.MAX_VALUE);
        };
    if (length < least) {
      throw Providers.refusal("1C8000AC", "pss saltlen too small");
    }
    return IntStream.of(length);
  }
}
