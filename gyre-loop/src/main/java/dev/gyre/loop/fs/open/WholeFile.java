package dev.gyre.loop.fs.open;

import static dev.gyre.loop.backend.FileCalls.CURRENT_POSITION;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads and writes that go on until they are done. */
public final class WholeFile {
  /** The longest array that every JVM can make. */
  public static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  /** Bounds the native memory that a back end copies through. */
  private static final int MAX_STEP = 1 << 20;

  private static final int PROBE_SIZE = 8192;

  private WholeFile() {}

  /** Reads to the end, whatever size the file claims. More than {@code limit} bytes is EFBIG. */
  public static byte[] read(OpenFile file, int limit) {
    byte[] bytes = new byte[within(limit, file.size())];
    int length = 0;
    while (true) {
      boolean full = length == bytes.length;
      // Looking ahead spares a file of the claimed size a larger array and a copy back.
      ByteBuffer into =
          full
              ? ByteBuffer.allocate(PROBE_SIZE)
              : ByteBuffer.wrap(bytes, length, Math.min(MAX_STEP, bytes.length - length));
      int count = file.read(into, CURRENT_POSITION);
      if (count == 0) {
        return full ? bytes : Arrays.copyOf(bytes, length);
      }
      if (full) {
        int needed = within(limit, (long) length + count);
        bytes = Arrays.copyOf(bytes, Math.clamp(2L * length, needed, limit));
        into.get(0, bytes, length, count);
      }
      length += count;
    }
  }

  /** Writes all that remains in {@code bytes}. */
  public static void write(OpenFile file, ByteBuffer bytes, long position) {
    int start = bytes.position();
    do {
      int at = bytes.position();
      ByteBuffer step = bytes.slice(at, Math.min(MAX_STEP, bytes.remaining()));
      int count = file.write(step, position == CURRENT_POSITION ? position : position + at - start);
      bytes.position(at + count);
    } while (bytes.hasRemaining());
  }

  private static int within(int limit, long size) {
    if (size > limit) {
      throw new SystemException(ErrorCode.EFBIG, "read");
    }
    return (int) size;
  }
}
