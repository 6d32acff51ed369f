package dev.gyre.trace.timeline;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * JSON in plain ASCII, with sorted keys, and with nothing in it that could end a script element.
 */
final class Json {
  private Json() {}

  /** Takes text, numbers, booleans, and lists and maps of them. */
  static String of(Object value) {
    return switch (value) {
      case String text -> quoted(text);
      case List<?> list -> {
        StringJoiner items = new StringJoiner(",", "[", "]");
        list.forEach(item -> items.add(of(item)));
        yield items.toString();
      }
      case Map<?, ?> map -> {
        StringJoiner members = new StringJoiner(",", "{", "}");
        new TreeMap<Object, Object>(map)
            .forEach((key, item) -> members.add(of(key) + ":" + of(item)));
        yield members.toString();
      }
      default -> value.toString();
    };
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || "\"\\<>&".indexOf(c) >= 0) {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
