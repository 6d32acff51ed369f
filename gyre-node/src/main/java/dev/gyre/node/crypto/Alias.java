package dev.gyre.node.crypto;

import java.util.List;
import java.util.regex.Pattern;

/** One of OpenSSL's other spellings of an algorithm's name, and the usual one. */
record Alias(Pattern spelling, String usual) {
  Alias(String spelling, String usual) {
    this(Pattern.compile(spelling), usual);
  }

  /** Each alias is applied to what those before it gave. */
  static String resolve(String name, List<Alias> aliases) {
    String resolved = name;
    for (Alias alias : aliases) {
      resolved = alias.spelling.matcher(resolved).replaceAll(alias.usual);
    }
    return resolved;
  }
}
