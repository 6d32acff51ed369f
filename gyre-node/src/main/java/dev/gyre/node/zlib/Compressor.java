package dev.gyre.node.zlib;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Deflates. The JDK writes zlib's wrapper, and this writes gzip's. */
public final class Compressor extends Codec {
  private static final int FULL_FLUSH = 3;
  private static final byte UNIX = 3;
  private static final long NATIVE_BYTES = 264 << 10;

  private final Format format;
  private final byte[] dictionary;
  private final Deflater deflater;
  private final Cleaner.Cleanable state;
  private final CRC32 checksum = new CRC32();
  private int level;

  /** gzip's header or trailer, as far as it has not been given out. */
  private ByteBuffer wrapper = ByteBuffer.allocate(0);

  private boolean hasTrailer;
  private boolean isReconfigured;

  public Compressor(Format format, int level, int strategy, byte[] dictionary) {
    this.format = format;
    this.dictionary = dictionary.clone();
    deflater = new Deflater(level, format != Format.ZLIB);
    state = NativeLoad.hold(this, NATIVE_BYTES, deflater::end);
    configure(level, strategy);
    reset();
  }

  /** The JDK lacks zlib's strategies beyond the first three. They change only the size. */
  public synchronized void configure(int level, int strategy) {
    this.level = level;
    isReconfigured = true;
    deflater.setLevel(level);
    deflater.setStrategy(strategy <= Deflater.HUFFMAN_ONLY ? strategy : Deflater.DEFAULT_STRATEGY);
  }

  @Override
  boolean fill(ByteBuffer output) {
    giveWrapper(output);
    if (isReconfigured) {
      // The call that applies a new level still compresses its input with the old one.
      deflater.setInput(new byte[0]);
      deflater.deflate(output);
      isReconfigured = !output.hasRemaining();
    }
    ByteBuffer before = input.duplicate();
    deflater.setInput(input);
    if (flush == FINISH) {
      deflater.finish();
    }
    int mode =
        switch (flush) {
          case 0, FINISH -> Deflater.NO_FLUSH;
          case FULL_FLUSH -> Deflater.FULL_FLUSH;
          default -> Deflater.SYNC_FLUSH;
        };
    deflater.deflate(output, mode);
    checksum.update(before.limit(input.position()));
    if (deflater.finished() && format == Format.GZIP && !hasTrailer) {
      hasTrailer = true;
      wrapper = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      wrapper.putInt((int) checksum.getValue()).putInt((int) deflater.getBytesRead()).flip();
      giveWrapper(output);
    }
    return deflater.finished();
  }

  @Override
  void reset() {
    deflater.reset();
    checksum.reset();
    hasTrailer = false;
    if (format == Format.GZIP) {
      byte effort = (byte) (level == 9 ? 2 : level == 0 || level == 1 ? 4 : 0);
      wrapper = ByteBuffer.wrap(new byte[] {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, effort, UNIX});
    } else if (dictionary.length > 0) {
      deflater.setDictionary(dictionary);
    }
  }

  @Override
  void release() {
    state.clean();
  }

  private void giveWrapper(ByteBuffer output) {
    while (wrapper.hasRemaining() && output.hasRemaining()) {
      output.put(wrapper.get());
    }
  }
}
