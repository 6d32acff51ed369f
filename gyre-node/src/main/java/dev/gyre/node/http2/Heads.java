package dev.gyre.node.http2;

import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.wire.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists of fields on their way to and from JavaScript, where names and values alternate. */
final class Heads {
  private Heads() {}

  /** As in Node, a character is cut to its low byte. The receiver judges what that makes. */
  static List<Field> toSend(List<String> pairs, List<String> sensitive) {
    List<Field> fields = new ArrayList<>();
    for (int at = 0; at < pairs.size(); at += 2) {
      String name = pairs.get(at);
      String value = lowBytes(pairs.get(at + 1));
      boolean secret = sensitive.contains(name) || Messages.isSecret(name, value);
      fields.add(new Field(name, value, secret));
    }
    return fields;
  }

  private static String lowBytes(String text) {
    char[] characters = text.toCharArray();
    for (int at = 0; at < characters.length; at++) {
      characters[at] = (char) (characters[at] & 0xFF);
    }
    return new String(characters);
  }

  /** Node drops a field that has a forbidden character, and keeps its message. */
  static List<Field> withoutInvalid(List<Field> fields, boolean refusesOuterSpace) {
    return fields.stream()
        .filter(field -> field.name().startsWith(":") || isValid(field, refusesOuterSpace))
        .toList();
  }

  private static boolean isValid(Field field, boolean refusesOuterSpace) {
    String value = field.value();
    return Syntax.isToken(field.name())
        && Syntax.TEXT.firstOutsider(value) < 0
        && !(refusesOuterSpace && value.trim().length() < value.length());
  }

  /**
   * Checks a request, and returns the length of its body. Node takes more than a Java server does:
   * a Host that differs from the authority, any bytes in the path, and RFC 8441's CONNECT.
   */
  static long requestLength(List<Field> fields, boolean last, boolean takesProtocols) {
    boolean isExtended =
        takesProtocols && has(fields, ":protocol") && valueOf(fields, ":method").equals("CONNECT");
    List<Field> plain = new ArrayList<>();
    for (Field field : fields) {
      switch (field.name()) {
        case "host" -> {}
        case ":protocol" -> plain.addAll(isExtended ? List.of() : List.of(field));
        case ":method" -> plain.add(isExtended ? new Field(":method", "POST") : field);
        case ":path" -> plain.add(new Field(":path", withoutHighBytes(field.value())));
        default -> plain.add(field);
      }
    }
    return Messages.request(plain, last).bodyLength();
  }

  private static String withoutHighBytes(String path) {
    return path.chars().allMatch(c -> c < 0x80) ? path : path.replaceAll("[\\x80-\\xFF]", "_");
  }

  static String valueOf(List<Field> fields, String name) {
    return fields.stream()
        .filter(f -> f.name().equals(name))
        .map(Field::value)
        .findFirst()
        .orElse("");
  }

  private static boolean has(List<Field> fields, String name) {
    return fields.stream().anyMatch(field -> field.name().equals(name));
  }

  static List<String> pairs(List<Field> fields) {
    return fields.stream().flatMap(field -> Stream.of(field.name(), field.value())).toList();
  }

  static List<String> sensitiveNames(List<Field> fields) {
    return fields.stream().filter(Field::sensitive).map(Field::name).toList();
  }
}
