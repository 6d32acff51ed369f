package dev.gyre.loop.fs;

/** Refuses numbers that the system would cut short or take for something else. */
final class Arguments {
  private static final long MAX_ID = 0xFFFF_FFFEL;

  private Arguments() {}

  static long notNegative(long value, String what) {
    if (value < 0) {
      throw new IllegalArgumentException(what + " cannot be negative: " + value);
    }
    return value;
  }

  static int permissions(int bits) {
    if ((bits & ~07777) != 0) {
      throw new IllegalArgumentException("Permissions go from 0 to 07777, not %#o".formatted(bits));
    }
    return bits;
  }

  static int id(long id) {
    if (id < -1 || id > MAX_ID) {
      throw new IllegalArgumentException(
          "A user or group id goes from -1 to " + MAX_ID + ", not " + id);
    }
    return (int) id;
  }
}
