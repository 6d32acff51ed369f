package dev.gyre.node.zlib;

import java.nio.ByteBuffer;

/**
 * Turns input into output a bounded piece at a time, so that a small input cannot fill the memory.
 * A step may run on the pool while the loop's thread closes the codec.
 */
public abstract sealed class Codec permits NativeCodec, Compressor, Decompressor {
  /** zlib's flush mode that ends the stream. */
  static final int FINISH = 4;

  /**
   * What one step gave.
   *
   * @param hasMore whether another step is needed for the same input
   * @param unused how much of the input is left
   * @param hasEnded whether the compressed stream is over, so that further input is not part of it
   */
  @SuppressWarnings("ArrayRecordComponent") // The array is handed over, and steps are not compared.
  public record Step(byte[] output, boolean hasMore, int unused, boolean hasEnded) {}

  ByteBuffer input = ByteBuffer.allocate(0);
  int flush;
  private boolean closed;

  /** Takes the array over. {@code flush} is one of the format's modes. */
  public final synchronized void feed(byte[] bytes, int flush) {
    this.input = ByteBuffer.wrap(bytes);
    this.flush = flush;
  }

  public final synchronized Step step(int maxOutput) {
    if (closed) {
      return new Step(new byte[0], false, 0, true);
    }
    ByteBuffer output = ByteBuffer.allocate(maxOutput);
    boolean hasEnded = fill(output);
    byte[] bytes = new byte[output.position()];
    output.get(0, bytes);
    return new Step(
        bytes, !output.hasRemaining(), input.remaining(), hasEnded && output.hasRemaining());
  }

  public final synchronized void restart() {
    if (!closed) {
      reset();
    }
  }

  public final synchronized void close() {
    closed = true;
    release();
  }

  /** Goes on until the output is full or the input used up. Returns whether the stream is over. */
  abstract boolean fill(ByteBuffer output);

  abstract void reset();

  abstract void release();
}
