package dev.gyre.node.clone.wire;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Reads what {@link WireOutput} writes. The bytes may be anyone's, so every size is checked. */
public final class WireInput {
  private static final int OLDEST_VERSION = 13;

  private final ByteBuffer bytes;
  private int version = Tag.LATEST_VERSION;

  public WireInput(ByteBuffer bytes) {
    this.bytes = bytes.order(LITTLE_ENDIAN);
  }

  public static JsError malformed() {
    return new JsError(JsError.Type.ERROR, "Unable to deserialize cloned data.");
  }

  public void header() {
    long found = skipIf(Tag.VERSION) ? varint() : 0;
    if (found < OLDEST_VERSION || found > Tag.LATEST_VERSION) {
      throw new JsError(
          JsError.Type.ERROR,
          "Unable to deserialize cloned data due to invalid or unsupported version.");
    }
    version = (int) found;
  }

  public int version() {
    return version;
  }

  public int tag() {
    skipPadding();
    return unsignedByte();
  }

  /** Reads the next tag only if it is that one. */
  public boolean skipIf(int tag) {
    int start = bytes.position();
    skipPadding();
    if (bytes.hasRemaining() && unsignedByte() == tag) {
      return true;
    }
    bytes.position(start);
    return false;
  }

  public long varint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = unsignedByte();
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw malformed();
  }

  public long uint32() {
    return varint() & 0xFFFF_FFFFL;
  }

  public int int32() {
    int zigZag = (int) varint();
    return (zigZag >>> 1) ^ -(zigZag & 1);
  }

  /** A number of things that each take at least a byte of what is left. */
  public int count() {
    return available(varint());
  }

  public double float64() {
    available(Double.BYTES);
    return bytes.getDouble();
  }

  /** Passes over {@code size} bytes, and returns the offset of the first. */
  public int skip(long size) {
    int start = bytes.position();
    bytes.position(start + available(size));
    return start;
  }

  public ByteBuffer raw(long size) {
    return bytes.slice(skip(size), (int) size).order(LITTLE_ENDIAN);
  }

  /** The string that {@code tag} began. */
  public String string(int tag) {
    int size = count();
    if (tag == Tag.UTF16_STRING && size % 2 == 0) {
      return raw(size).asCharBuffer().toString();
    }
    if (tag != Tag.LATIN1_STRING && tag != Tag.UTF8_STRING) {
      throw malformed();
    }
    byte[] text = new byte[size];
    bytes.get(text);
    return new String(text, tag == Tag.UTF8_STRING ? UTF_8 : ISO_8859_1);
  }

  public BigInteger bigInteger() {
    long sizeAndSign = varint();
    byte[] highestFirst = new byte[available(sizeAndSign >>> 1)];
    for (int i = highestFirst.length - 1; i >= 0; i--) {
      highestFirst[i] = bytes.get();
    }
    return new BigInteger(sizeAndSign % 2 == 0 ? 1 : -1, highestFirst);
  }

  private void skipPadding() {
    while (bytes.hasRemaining() && bytes.get(bytes.position()) == Tag.PADDING) {
      bytes.position(bytes.position() + 1);
    }
  }

  private int unsignedByte() {
    available(1);
    return Byte.toUnsignedInt(bytes.get());
  }

  private int available(long size) {
    if (size < 0 || size > bytes.remaining()) {
      throw malformed();
    }
    return (int) size;
  }
}
