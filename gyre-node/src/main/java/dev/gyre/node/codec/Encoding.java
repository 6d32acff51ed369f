package dev.gyre.node.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;

/** Node's encodings. None of them fails: what cannot be converted is replaced, cut or skipped. */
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

  /** Writes as much of {@code text} as fits, never part of a character, and counts the bytes. */
  public int write(String text, ByteBuffer target) {
    byte[] bytes = toBytes(text);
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
