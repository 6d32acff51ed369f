package dev.gyre.http.wire;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** The fields that the protocol itself acts on. Each is a bit, so that absence is one test. */
public enum KnownField {
  HOST,
  DATE,
  EXPECT,
  UPGRADE,
  CONNECTION,
  KEEP_ALIVE,
  CONTENT_LENGTH,
  TRANSFER_ENCODING;

  private static final KnownField[][] BY_LENGTH =
      IntStream.rangeClosed(0, TRANSFER_ENCODING.spelling.length)
          .mapToObj(KnownField::ofLength)
          .toArray(KnownField[][]::new);

  @SuppressWarnings("EnumOrdinal") // The bits are never stored or sent.
  final int bit = 1 << ordinal();

  final String lowerCaseName = name().toLowerCase(Locale.ROOT).replace('_', '-');

  @SuppressWarnings("ImmutableEnumChecker") // Never written.
  private final byte[] spelling = Output.encode(lowerCaseName);

  /** The bit of the field with this name, or 0. */
  static int bitOf(byte[] bytes, int from, int to) {
    for (KnownField field : to - from < BY_LENGTH.length ? BY_LENGTH[to - from] : BY_LENGTH[0]) {
      if (field.isSpelledAt(bytes, from)) {
        return field.bit;
      }
    }
    return 0;
  }

  /** For a token, in which only a letter's other case differs from it by that one bit alone. */
  private boolean isSpelledAt(byte[] token, int from) {
    for (int i = 0; i < spelling.length; i++) {
      if ((token[from + i] | ('a' ^ 'A')) != spelling[i]) {
        return false;
      }
    }
    return true;
  }

  private static KnownField[] ofLength(int length) {
    return Arrays.stream(values())
        .filter(field -> field.spelling.length == length)
        .toArray(KnownField[]::new);
  }
}
