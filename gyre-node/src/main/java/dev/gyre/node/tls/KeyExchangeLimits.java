package dev.gyre.node.tls;

import dev.gyre.http.tls.trust.SecurityLevel;
import java.security.AlgorithmConstraints;
import java.security.AlgorithmParameters;
import java.security.CryptoPrimitive;
import java.security.Key;
import java.util.Set;
import javax.crypto.interfaces.DHKey;
import org.jspecify.annotations.Nullable;

/** Keeps an engine from groups that are too small. The JDK's own limits apply as well. */
record KeyExchangeLimits(SecurityLevel level, int leastPrimeBits) implements AlgorithmConstraints {
  @Override
  public boolean permits(
      Set<CryptoPrimitive> uses, String name, @Nullable AlgorithmParameters parameters) {
    if (name.startsWith("ffdhe")) {
      return permitsPrime(Integer.parseInt(name.substring("ffdhe".length())));
    }
    return switch (name) {
      case "x25519", "secp256r1" -> level.leastBits() <= 128;
      case "x448", "secp384r1" -> level.leastBits() <= 192;
      default -> true;
    };
  }

  @Override
  public boolean permits(Set<CryptoPrimitive> uses, Key key) {
    return !(key instanceof DHKey agreed) || permitsPrime(agreed.getParams().getP().bitLength());
  }

  @Override
  public boolean permits(
      Set<CryptoPrimitive> uses, String name, Key key, @Nullable AlgorithmParameters parameters) {
    return permits(uses, key);
  }

  private boolean permitsPrime(int bits) {
    return bits >= Math.max(leastPrimeBits, level.leastModulusBits());
  }
}
