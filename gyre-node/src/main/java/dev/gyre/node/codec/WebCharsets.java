package dev.gyre.node.codec;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The encodings of the WHATWG Encoding Standard, by the JDK's names and aliases for them. */
public final class WebCharsets {
  private static final Pattern STANDARD =
      Pattern.compile(
          "utf-8|utf-16[lb]e|ibm866|iso-8859-([2-8]|1[03-6])|koi8-[ru]|windows-(874|125\\d)|gbk"
              + "|gb18030|big5|euc-jp|iso-2022-jp|shift_jis|euc-kr|macintosh");

  private WebCharsets() {}

  /** The standard's name for a label, which is often that of a wider encoding. */
  public static Optional<String> nameOf(String label) {
    String given =
        label.replaceAll("^[ \\t\\n\\f\\r]+|[ \\t\\n\\f\\r]+\\z", "").toLowerCase(Locale.ROOT);
    Charset charset = given.matches("\\w[\\w.:+-]*") ? Charset.forName(given, null) : null;
    String known = charset == null ? given : charset.name().toLowerCase(Locale.ROOT);
    String name =
        switch (known) {
          case "us-ascii", "iso-8859-1" -> "windows-1252";
          case "iso-8859-9" -> "windows-1254";
          case "utf-16", "ucs-2" -> "utf-16le";
          case "gb2312" -> "gbk";
          case "windows-31j" -> "shift_jis";
          case "x-windows-874", "tis-620" -> "windows-874";
          case "x-macroman", "mac" -> "macintosh";
          case "unicode11utf8", "unicode20utf8", "x-unicode20utf8" -> "utf-8";
          default -> known;
        };
    return Optional.of(name).filter(STANDARD.asMatchPredicate());
  }

  /** Empty if this Java runtime lacks it. */
  public static Optional<Charset> charsetOf(String name) {
    String jdkName =
        switch (name) {
          case "macintosh" -> "x-MacRoman";
          case "shift_jis" -> "windows-31j";
          default -> name;
        };
    return Optional.ofNullable(Charset.forName(jdkName, null));
  }
}
