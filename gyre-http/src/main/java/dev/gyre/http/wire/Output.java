package dev.gyre.http.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes being put together for one write. It checks nothing: its callers' text is valid. */
public final class Output {
  private static final int MOST_DIGITS = 19;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private byte[] bytes;
  private int size;

  public Output(int capacity) {
    bytes = new byte[capacity];
  }

  /** Encodes constant text once, for {@link #put(byte[])}. */
  public static byte[] encode(String text) {
    return text.getBytes(ISO_8859_1);
  }

  public int size() {
    return size;
  }

  public Output put(byte[] more) {
    return put(more, 0, more.length);
  }

  public Output put(byte[] more, int from, int to) {
    int at = grow(to - from);
    System.arraycopy(more, from, bytes, at, to - from);
    return this;
  }

  /** Leaves {@code more} unchanged. */
  public Output put(ByteBuffer more) {
    int at = grow(more.remaining());
    more.get(more.position(), bytes, at, more.remaining());
    return this;
  }

  public Output put(Output more) {
    return put(more.bytes, 0, more.size);
  }

  public Output put(String text) {
    return put(encode(text));
  }

  /** The lowest eight bits. */
  public Output putByte(int value) {
    int at = grow(1);
    bytes[at] = (byte) value;
    return this;
  }

  /** Four bytes, the highest first. */
  public Output putInt(int value) {
    int at = grow(Integer.BYTES);
    INT.set(bytes, at, value);
    return this;
  }

  /** For a number that is not negative. */
  public Output putDecimal(long number) {
    int digits = 1;
    for (long above = 10; digits < MOST_DIGITS && number >= above; above *= 10) {
      digits++;
    }
    int first = grow(digits);
    for (int at = size - 1; at >= first; at--, number /= 10) {
      bytes[at] = (byte) ('0' + number % 10);
    }
    return this;
  }

  public Output field(String name, String value) {
    return put(name).put(": ").put(value).endLine();
  }

  public Output endLine() {
    int at = grow(2);
    bytes[at] = Syntax.CR;
    bytes[at + 1] = Syntax.LF;
    return this;
  }

  public void clear() {
    size = 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Empties this, and returns a view of what it held, valid until the next put. */
  public ByteBuffer take() {
    int length = size;
    size = 0;
    return ByteBuffer.wrap(bytes, 0, length);
  }

  /** Returns where the new bytes go. */
  private int grow(int count) {
    int at = size;
    size = Math.addExact(at, count);
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
    }
    return at;
  }
}
