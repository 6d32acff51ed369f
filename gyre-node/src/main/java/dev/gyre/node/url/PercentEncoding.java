package dev.gyre.node.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.codec.Encoding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HexFormat;

/** The sets of characters that each part of a URL escapes, besides controls and non-ASCII. */
public enum PercentEncoding {
  CONTROLS(""),
  FRAGMENT(" \"<>`"),
  QUERY(" \"#<>"),
  SPECIAL_QUERY(QUERY.escaped + "'"),
  PATH(QUERY.escaped + "?^`{}"),
  /** For a file's path, in which nothing may be taken for syntax. */
  FILE_PATH(PATH.escaped + "%\\[]|~"),
  USERINFO(PATH.escaped + "/:;=@[\\]|"),
  FORM(USERINFO.escaped + "$%&+,!'()~");

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final String escaped;

  @SuppressWarnings("ImmutableEnumChecker") // Only the constructor changes it.
  private final BitSet kept = new BitSet();

  PercentEncoding(String escaped) {
    this.escaped = escaped;
    for (char c = ' '; c < 0x7F; c++) {
      kept.set(c, escaped.indexOf(c) < 0);
    }
  }

  public String encode(String text) {
    int plain = 0;
    while (plain < text.length() && kept.get(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder encoded = new StringBuilder(text.length());
    for (byte b : Encoding.UTF8.toBytes(text)) {
      if (b == ' ' && this == FORM) {
        encoded.append('+');
      } else if (!kept.get(b & 0xFF)) {
        encoded.append('%').append(HEX.toHexDigits(b));
      } else {
        encoded.append((char) b);
      }
    }
    return encoded.toString();
  }

  /** A percent sign that starts no escape stays, and bytes that are not UTF-8 become U+FFFD. */
  public static String decode(String text) {
    return text.indexOf('%') < 0 ? text : Encoding.UTF8.toText(ByteBuffer.wrap(decodeBytes(text)));
  }

  public static byte[] decodeBytes(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ByteArrayOutputStream decoded = new ByteArrayOutputStream(bytes.length);
    for (int at = 0; at < bytes.length; at++) {
      boolean isEscape =
          bytes[at] == '%'
              && at + 2 < bytes.length
              && HexFormat.isHexDigit(bytes[at + 1])
              && HexFormat.isHexDigit(bytes[at + 2]);
      if (isEscape) {
        decoded.write(
            HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
        at += 2;
      } else {
        decoded.write(bytes[at]);
      }
    }
    return decoded.toByteArray();
  }
}
