package dev.gyre.http.wire;

import java.util.Locale;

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

  private static final KnownField[] ALL = values();

  @SuppressWarnings("EnumOrdinal") // The bits are never stored or sent.
  final int bit = 1 << ordinal();

  final String lowerCaseName = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** The bit of the field with this name, or 0. */
  static int bitOf(byte[] bytes, int from, int to) {
    for (KnownField field : ALL) {
      if (Fields.equalsIgnoringCase(bytes, from, to, field.lowerCaseName)) {
        return field.bit;
      }
    }
    return 0;
  }
}
