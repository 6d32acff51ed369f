package dev.gyre.http.websocket.wire;

/**
 * Checks UTF-8 as it arrives, by the table in RFC 3629, section 4. Unlike the JDK's decoder it
 * needs no output buffer, and refuses at the first byte that no valid text could have.
 */
final class Utf8Check {
  private int missing;
  private int lowest = 0x80;
  private int highest = 0xBF;

  /** Whether the text so far, with this range, can still become valid. */
  boolean accepts(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      int next = bytes[at] & 0xFF;
      if (missing > 0 ? !continues(next) : (next >= 0x80 && !starts(next))) {
        return false;
      }
    }
    return true;
  }

  boolean isBetweenCharacters() {
    return missing == 0;
  }

  /** The narrower ranges rule out overlong forms, surrogates and what lies past U+10FFFF. */
  private boolean starts(int first) {
    missing = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    switch (first) {
      case 0xE0 -> lowest = 0xA0;
      case 0xED -> highest = 0x9F;
      case 0xF0 -> lowest = 0x90;
      case 0xF4 -> highest = 0x8F;
      default -> {}
    }
    return first >= 0xC2 && first <= 0xF4;
  }

  private boolean continues(int next) {
    boolean fits = next >= lowest && next <= highest;
    missing--;
    lowest = 0x80;
    highest = 0xBF;
    return fits;
  }
}
