package dev.gyre.node.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.engine.StringLimit;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.IntFunction;

/** Node's encodings. What cannot be converted is replaced, cut or skipped, and is no error. */
public enum Encoding {
  UTF8,
  UTF16LE,
  LATIN1,
  ASCII,
  BASE64,
  BASE64URL,
  HEX;

  /** The bytes that {@code text} stands for. */
  public byte[] toBytes(String text) {
    return switch (this) {
      case UTF8 -> Utf8.encode(text);
      case UTF16LE -> codeUnits(text);
      case LATIN1, ASCII -> lowBytes(text);
      case BASE64, BASE64URL -> LenientDigits.base64(text);
      case HEX -> LenientDigits.hex(text);
    };
  }

  /** The text for the remaining bytes. The buffer is of no further use. */
  public String toText(ByteBuffer bytes) {
    StringLimit.check(longestText(bytes.remaining()));
    return switch (this) {
      case UTF8 -> Utf8.decode(bytes);
      case UTF16LE -> bytes.order(LITTLE_ENDIAN).asCharBuffer().toString();
      case LATIN1 -> new String(drain(bytes), ISO_8859_1);
      case ASCII -> new String(withoutHighBits(drain(bytes)), ISO_8859_1);
      case BASE64 -> Base64.getEncoder().encodeToString(drain(bytes));
      case BASE64URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(drain(bytes));
      case HEX -> HexFormat.of().formatHex(drain(bytes));
    };
  }

  private long longestText(long bytes) {
    return switch (this) {
      case UTF8, LATIN1, ASCII -> bytes;
      case UTF16LE -> bytes / 2;
      case BASE64, BASE64URL -> Math.ceilDiv(bytes, 3) * 4;
      case HEX -> bytes * 2;
    };
  }

  /**
   * Writes as much of a text as fits, never part of a character, and counts the bytes.
   *
   * @param start gives the text, up to a length; the rest of a long one is never looked at
   */
  public int write(IntFunction<String> start, ByteBuffer target) {
    byte[] bytes = enoughBytes(start, target.remaining());
    int room = Math.min(bytes.length, target.remaining());
    int count =
        switch (this) {
          case UTF8 -> Utf8.boundaryAtOrBefore(bytes, room);
          case UTF16LE -> room & ~1;
          default -> room;
        };
    target.put(bytes, 0, count);
    return count;
  }

  /**
   * A few characters more than fit, so that a cut pair of surrogates is never what gets written.
   */
  private byte[] enoughBytes(IntFunction<String> start, int room) {
    // Base64 skips what is no digit, so no length is sure to be enough.
    for (long length = (this == UTF8 || this == LATIN1 || this == ASCII ? 1L : 2L) * room + 4;
        ;
        length *= 2) {
      String text = start.apply((int) Math.min(length, Integer.MAX_VALUE));
      byte[] bytes = toBytes(text);
      if (bytes.length >= room || text.length() < length) {
        return bytes;
      }
    }
  }

  private static byte[] drain(ByteBuffer source) {
    byte[] bytes = new byte[source.remaining()];
    source.get(bytes);
    return bytes;
  }

  /** Unlike the JDK's UTF-16 charsets, this keeps lone surrogates. */
  private static byte[] codeUnits(String text) {
    byte[] bytes = new byte[Math.multiplyExact(text.length(), 2)];
    ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asCharBuffer().put(text);
    return bytes;
  }

  private static byte[] lowBytes(String text) {
    byte[] bytes = new byte[text.length()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) text.charAt(i);
    }
    return bytes;
  }

  private static byte[] withoutHighBits(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] &= 0x7f;
    }
    return bytes;
  }
}
