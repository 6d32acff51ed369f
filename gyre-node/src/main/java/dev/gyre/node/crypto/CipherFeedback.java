package dev.gyre.node.crypto;

import java.util.Arrays;

/**
 * CFB that gives each byte at once. The JDK gives part of a block only at a message's end, so each
 * piece is run as a message of its own, from the start of the block that it begins in.
 */
final class CipherFeedback {
  private final CipherKind kind;
  private final boolean encrypts;
  private final byte[] key;
  private byte[] lastWholeBlock;
  private byte[] begun = {};

  CipherFeedback(CipherKind kind, boolean encrypts, byte[] key, byte[] iv) {
    this.kind = kind;
    this.encrypts = encrypts;
    this.key = key;
    lastWholeBlock = iv;
  }

  byte[] update(byte[] piece) {
    byte[] input = Bytes.join(begun, piece);
    byte[] output =
        Providers.call(() -> CipherRun.open(kind, encrypts, key, lastWholeBlock).doFinal(input));
    int size = lastWholeBlock.length;
    int whole = input.length - input.length % size;
    if (whole > 0) {
      lastWholeBlock = Arrays.copyOfRange(encrypts ? output : input, whole - size, whole);
    }
    begun = Arrays.copyOfRange(input, whole, input.length);
    return Arrays.copyOfRange(output, output.length - piece.length, output.length);
  }
}
