package dev.gyre.node.engine;

import dev.gyre.node.errors.JsError;

/** Node's limit on the length of a string. The engine checks only the strings that it makes. */
public final class StringLimit {
  public static final int LONGEST = 0x1fffffe8;

  private StringLimit() {}

  public static void check(long length) {
    if (length > LONGEST) {
      throw JsError.error(
          "ERR_STRING_TOO_LONG",
          "Cannot create a string longer than 0x%x characters".formatted(LONGEST));
    }
  }
}
