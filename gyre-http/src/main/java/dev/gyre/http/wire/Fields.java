package dev.gyre.http.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Header or trailer fields, kept as the valid lines that they are on the wire. Strings are made
 * only for what is asked for, and sending the fields is one copy.
 */
public final class Fields {
  /** Each field has five numbers in the index. Positions count from {@code base}. */
  static final int STRIDE = 5;

  static final int NAME_START = 0;
  static final int NAME_END = 1;
  static final int VALUE_START = 2;
  static final int VALUE_END = 3;
  static final int KNOWN_BIT = 4;

  public static final Fields NONE = new Fields(new byte[0], 0, 0, new int[STRIDE], 0, 0);

  private final byte[] bytes;
  private final int base;
  private final int end;
  private final int[] index;
  private final int size;
  private final int known;

  Fields(byte[] bytes, int base, int end, int[] index, int size, int known) {
    this.bytes = bytes;
    this.base = base;
    this.end = end;
    this.index = index;
    this.size = size;
    this.known = known;
  }

  /** From lines that are known to be valid. */
  public static Fields ofLines(Output lines) {
    return FieldParser.parseAll(lines);
  }

  /** How many bytes the lines come to. */
  public int bytes() {
    return size == 0 ? 0 : base + end - at(0, NAME_START);
  }

  public int size() {
    return size;
  }

  public String name(int field) {
    return text(at(field, NAME_START), at(field, NAME_END));
  }

  public String value(int field) {
    return text(at(field, VALUE_START), at(field, VALUE_END));
  }

  public boolean has(KnownField field) {
    return (known & field.bit) != 0;
  }

  public boolean hasKnownField() {
    return known != 0;
  }

  /** The first field of this name from {@code from} on, or -1. */
  public int indexOf(String name, int from) {
    for (int field = from; field < size; field++) {
      if (isNamed(field, name)) {
        return field;
      }
    }
    return -1;
  }

  /** The elements of the comma-separated lists in the fields of this name. */
  public List<String> elements(String name) {
    List<String> elements = new ArrayList<>();
    for (int field = indexOf(name, 0); field >= 0; field = indexOf(name, field + 1)) {
      for (String element : value(field).split(",", -1)) {
        if (!element.isBlank()) {
          elements.add(element.strip());
        }
      }
    }
    return elements;
  }

  /** Whether {@link #elements} has this one, in any case. It allocates nothing. */
  public boolean hasElement(String name, String element) {
    for (int field = indexOf(name, 0); field >= 0; field = indexOf(name, field + 1)) {
      int last = at(field, VALUE_END);
      for (int from = at(field, VALUE_START), to = from; from < last; from = ++to) {
        while (to < last && bytes[to] != ',') {
          to++;
        }
        if (isElement(from, to, element)) {
          return true;
        }
      }
    }
    return false;
  }

  public boolean hasElement(KnownField field, String element) {
    return has(field) && hasElement(field.lowerCaseName, element);
  }

  /** Whether there is exactly one Host field, with only the characters of a host and port. */
  public boolean hasOneValidHost() {
    int hosts = 0;
    for (int field = 0; field < size; field++) {
      if (knownBit(field) == KnownField.HOST.bit) {
        int last = at(field, VALUE_END);
        hosts += Syntax.HOST.skip(bytes, at(field, VALUE_START), last) == last ? 1 : 2;
      }
    }
    return hosts == 1;
  }

  /**
   * These fields and then the given names and values.
   *
   * @throws IllegalArgumentException if one could not be sent as it is
   */
  public Fields plus(String... namesAndValues) {
    if (namesAndValues.length % 2 != 0) {
      throw new IllegalArgumentException("Expected a value for each header name");
    }
    Output lines = new Output(end + 64 * namesAndValues.length);
    writeTo(lines);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      check(namesAndValues[i], namesAndValues[i + 1]);
      lines.field(namesAndValues[i], namesAndValues[i + 1]);
    }
    return FieldParser.parseAll(lines);
  }

  public Fields without(String name) {
    return indexOf(name, 0) < 0 ? this : only(field -> !isNamed(field, name));
  }

  public Fields without(KnownField field) {
    return has(field) ? only(other -> knownBit(other) != field.bit) : this;
  }

  /**
   * The Content-Length, or -1 if there is none.
   *
   * @throws ParseException if it is repeated or malformed
   */
  public long contentLength() {
    int field = has(KnownField.CONTENT_LENGTH) ? indexOf("content-length", 0) : -1;
    if (field < 0) {
      return -1;
    }
    int from = at(field, VALUE_START);
    int to = at(field, VALUE_END);
    long length = 0;
    for (int i = from; i < to; i++) {
      if (!Syntax.isDigit(bytes[i]) || length > (Long.MAX_VALUE - 9) / 10) {
        throw ParseError.LENGTH.exception();
      }
      length = 10 * length + (bytes[i] - '0');
    }
    if (from == to) {
      throw ParseError.LENGTH.exception();
    }
    if (indexOf("content-length", field + 1) >= 0) {
      throw ParseError.LENGTH_REPEATED.exception();
    }
    return length;
  }

  /** Writes the lines, without the empty one that ends them. */
  public void writeTo(Output out) {
    if (size > 0) {
      out.put(bytes, at(0, NAME_START), base + end);
    }
  }

  static boolean equalsIgnoringCase(byte[] bytes, int from, int to, String text) {
    if (to - from != text.length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if (Syntax.toLowerCase(bytes[i] & 0xFF) != Syntax.toLowerCase(text.charAt(i - from))) {
        return false;
      }
    }
    return true;
  }

  private boolean isElement(int from, int to, String element) {
    while (from < to && Syntax.isBlank(bytes[from])) {
      from++;
    }
    while (from < to && Syntax.isBlank(bytes[to - 1])) {
      to--;
    }
    return equalsIgnoringCase(bytes, from, to, element);
  }

  private boolean isNamed(int field, String name) {
    return equalsIgnoringCase(bytes, at(field, NAME_START), at(field, NAME_END), name);
  }

  private Fields only(IntPredicate kept) {
    Output lines = new Output(end);
    for (int field = 0; field < size; field++) {
      if (kept.test(field)) {
        lines.put(bytes, at(field, NAME_START), at(field, VALUE_END)).endLine();
      }
    }
    return FieldParser.parseAll(lines);
  }

  private int at(int field, int part) {
    return base + index[field * STRIDE + part];
  }

  private int knownBit(int field) {
    return index[field * STRIDE + KNOWN_BIT];
  }

  private String text(int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  /**
   * The messages quote no value, which may be a secret, and no name that could forge a log line.
   */
  private static void check(String name, String value) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("A header's name cannot be empty");
    }
    int bad = Syntax.TOKEN.firstOutsider(name);
    if (bad >= 0) {
      throw new IllegalArgumentException(
          "A header's name cannot have U+%04X, as after \"%s\""
              .formatted(name.codePointAt(bad), name.substring(0, bad)));
    }
    bad = Syntax.TEXT.firstOutsider(value);
    if (bad >= 0) {
      throw new IllegalArgumentException(
          "The value of the header %s cannot have U+%04X, as at index %d"
              .formatted(name, value.codePointAt(bad), bad));
    }
  }
}
