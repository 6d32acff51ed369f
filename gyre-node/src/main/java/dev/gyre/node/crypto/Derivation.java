package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import javax.crypto.Mac;
import org.bouncycastle.crypto.generators.SCrypt;

/**
 * Keys from passwords and secrets. The JDK's PBKDF2 takes text and not bytes, and its HKDF knows
 * three digests; but its HMAC uses the processor's instructions, so these two are built on that.
 */
public final class Derivation {
  private Derivation() {}

  /** RFC 8018. */
  public static byte[] pbkdf2(
      Digest digest, byte[] password, byte[] salt, int iterations, int length) {
    Mac mac = digest.hmac(password);
    ByteBuffer key = ByteBuffer.allocate(length);
    for (int block = 1; key.hasRemaining(); block++) {
      mac.update(salt);
      mac.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, block));
      byte[] round = mac.doFinal();
      byte[] sum = round.clone();
      for (int done = 1; done < iterations; done++) {
        round = mac.doFinal(round);
        for (int i = 0; i < sum.length; i++) {
          sum[i] ^= round[i];
        }
      }
      key.put(sum, 0, Math.min(sum.length, key.remaining()));
    }
    return key.array();
  }

  /** RFC 5869. */
  public static byte[] hkdf(Digest digest, byte[] secret, byte[] salt, byte[] info, int length) {
    Mac mac = digest.hmac(digest.hmac(salt).doFinal(secret));
    ByteBuffer key = ByteBuffer.allocate(length);
    byte[] last = {};
    for (int block = 1; key.hasRemaining(); block++) {
      mac.update(last);
      mac.update(info);
      last = mac.doFinal(new byte[] {(byte) block});
      key.put(last, 0, Math.min(last.length, key.remaining()));
    }
    return key.array();
  }

  /** RFC 7914. {@code cost} is a power of two. */
  public static byte[] scrypt(
      byte[] password, byte[] salt, int cost, int blockSize, int lanes, int length) {
    return length == 0
        ? new byte[0]
        : Providers.call(() -> SCrypt.generate(password, salt, cost, blockSize, lanes, length));
  }
}
