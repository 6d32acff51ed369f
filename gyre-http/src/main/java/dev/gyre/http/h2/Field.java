package dev.gyre.http.h2;

/**
 * A header or pseudo-header. Each character is one byte.
 *
 * @param sensitive whether it must stay out of compression tables, where its value could be guessed
 */
public record Field(String name, String value, boolean sensitive) {
  /** What HPACK adds to the length of a field's text. */
  static final int OVERHEAD = 32;

  public Field(String name, String value) {
    this(name, value, false);
  }

  int size() {
    return name.length() + value.length() + OVERHEAD;
  }
}
