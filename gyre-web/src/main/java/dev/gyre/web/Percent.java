package dev.gyre.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** The percent-encoding of URIs. Unlike the JDK's decoder, it refuses bytes that are not UTF-8. */
final class Percent {
  private Percent() {}

  /** Each character of {@code text} stands for one byte. Null if it is malformed. */
  static @Nullable String decode(String text, boolean plusIsSpace) {
    if (isPlain(text)) {
      return text;
    }
    try {
      String bytes = URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), ISO_8859_1);
      return UTF_8.newDecoder().decode(ISO_8859_1.encode(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException malformed) {
      return null;
    }
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '%' || c == '+' || c > 0x7F) {
        return false;
      }
    }
    return true;
  }
}
