package dev.gyre.node.zlib;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Deflates. The JDK writes zlib's wrapper, and this writes gzip's.
 *
 * <p>The JDK's window is always the largest. For a peer that has a smaller one, a full flush makes
 * the deflater forget its input each time that it has taken that much.
 */
public final class Compressor extends Codec {
  private static final int FULL_FLUSH = 3;
  private static final byte UNIX = 3;
  private static final int MIN_WINDOW_BITS = 9;
  private static final int MAX_WINDOW_BITS = 15;
  private static final long NATIVE_BYTES = 264 << 10;

  private final Format format;
  private final byte[] dictionary;
  private final Deflater deflater;
  private final Cleaner.Cleanable state;
  private final CRC32 checksum = new CRC32();
  private final int windowBits;
  private int level;

  /** How far back a match could reach. It is counted only for a small window. */
  private int remembered;

  /** gzip's header or trailer, as far as it has not been given out. */
  private ByteBuffer wrapper = ByteBuffer.allocate(0);

  private boolean hasTrailer;
  private boolean isReconfigured;

  public Compressor(Format format, int level, int strategy, int windowBits, byte[] dictionary) {
    this.format = format;
    this.windowBits = Math.max(windowBits, MIN_WINDOW_BITS);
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
    boolean isFirst = deflater.getBytesWritten() == 0;
    giveWrapper(output);
    if (isReconfigured) {
      // The call that applies a new level still compresses its input with the old one.
      deflater.setInput(new byte[0]);
      deflater.deflate(output);
      isReconfigured = !output.hasRemaining();
    }
    deflateWholeWindows(output);
    if (output.hasRemaining()) {
      deflateRest(output);
    }
    if (isFirst && format == Format.ZLIB && output.position() >= 2) {
      declareWindow(output);
    }
    return deflater.finished();
  }

  private void deflateWholeWindows(ByteBuffer output) {
    while (windowBits < MAX_WINDOW_BITS && output.hasRemaining() && !deflater.finished()) {
      int room = (1 << windowBits) - remembered;
      if (input.remaining() < room) {
        return;
      }
      deflate(room, output, Deflater.FULL_FLUSH);
      // Room that is left shows that the flush is complete.
      remembered = output.hasRemaining() ? 0 : remembered;
    }
  }

  private void deflate(int length, ByteBuffer output, int mode) {
    ByteBuffer piece = input.slice(input.position(), length);
    deflater.setInput(piece);
    deflater.deflate(output, mode);
    int taken = piece.position();
    checksum.update(input.slice(input.position(), taken));
    input.position(input.position() + taken);
    remembered += windowBits < MAX_WINDOW_BITS ? taken : 0;
  }

  /** RFC 1950's header has the window in its top four bits, and is a multiple of 31. */
  private void declareWindow(ByteBuffer output) {
    int header = (windowBits - 8) << 12 | (output.getShort(0) & 0x0FE0);
    output.putShort(0, (short) (header + 31 - header % 31));
  }

  private void deflateRest(ByteBuffer output) {
    if (flush == FINISH) {
      deflater.finish();
    }
    int mode =
        switch (flush) {
          case 0, FINISH -> Deflater.NO_FLUSH;
          case FULL_FLUSH -> Deflater.FULL_FLUSH;
          default -> Deflater.SYNC_FLUSH;
        };
    deflate(input.remaining(), output, mode);
    if (deflater.finished() && format == Format.GZIP && !hasTrailer) {
      hasTrailer = true;
      wrapper = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      wrapper.putInt((int) checksum.getValue()).putInt((int) deflater.getBytesRead()).flip();
      giveWrapper(output);
    }
  }

  @Override
  void reset() {
    deflater.reset();
    checksum.reset();
    hasTrailer = false;
    remembered = format == Format.GZIP ? 0 : Math.min(dictionary.length, 1 << windowBits);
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
