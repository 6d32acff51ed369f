package dev.gyre.node.crypto;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import javax.crypto.Mac;

/**
 * Keys from passwords and secrets. The JDK has no scrypt, its PBKDF2 takes text and not bytes, and
 * its HKDF knows three digests.
 */
public final class Derivation {
  private static final int WORDS = 16;

  /** For each quarter-round of Salsa20's double round, its four words. */
  private static final int[][] QUARTERS = {
    {0, 4, 8, 12}, {5, 9, 13, 1}, {10, 14, 2, 6}, {15, 3, 7, 11},
    {0, 1, 2, 3}, {5, 6, 7, 4}, {10, 11, 8, 9}, {15, 12, 13, 14}
  };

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
    int laneWords = 2 * WORDS * blockSize;
    byte[] state = pbkdf2(Digest.SHA256, password, salt, 1, Integer.BYTES * laneWords * lanes);
    IntBuffer words = ByteBuffer.wrap(state).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    for (int lane = 0; lane < lanes; lane++) {
      int[] block = new int[laneWords];
      words.get(lane * laneWords, block);
      words.put(lane * laneWords, mixThroughMemory(block, cost));
    }
    return pbkdf2(Digest.SHA256, password, state, 1, length);
  }

  private static int[] mixThroughMemory(int[] start, int cost) {
    int[][] earlier = new int[cost][];
    int[] block = start;
    for (int i = 0; i < cost; i++) {
      earlier[i] = block;
      block = mix(block);
    }
    for (int i = 0; i < cost; i++) {
      int[] chosen = earlier[block[block.length - WORDS] & (cost - 1)];
      for (int word = 0; word < block.length; word++) {
        block[word] ^= chosen[word];
      }
      block = mix(block);
    }
    return block;
  }

  private static int[] mix(int[] block) {
    int[] mixed = new int[block.length];
    int[] running = new int[WORDS];
    System.arraycopy(block, block.length - WORDS, running, 0, WORDS);
    for (int part = 0; part < block.length / WORDS; part++) {
      for (int word = 0; word < WORDS; word++) {
        running[word] ^= block[part * WORDS + word];
      }
      salsa8(running);
      // The even parts come first, and then the odd ones.
      System.arraycopy(running, 0, mixed, part / 2 * WORDS + part % 2 * block.length / 2, WORDS);
    }
    return mixed;
  }

  private static void salsa8(int[] words) {
    int[] x = words.clone();
    for (int doubleRound = 0; doubleRound < 4; doubleRound++) {
      for (int[] q : QUARTERS) {
        x[q[1]] ^= Integer.rotateLeft(x[q[0]] + x[q[3]], 7);
        x[q[2]] ^= Integer.rotateLeft(x[q[1]] + x[q[0]], 9);
        x[q[3]] ^= Integer.rotateLeft(x[q[2]] + x[q[1]], 13);
        x[q[0]] ^= Integer.rotateLeft(x[q[3]] + x[q[2]], 18);
      }
    }
    for (int word = 0; word < WORDS; word++) {
      words[word] += x[word];
    }
  }
}
