package dev.gyre.loop.backend.linux;

import dev.gyre.loop.backend.FileStat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;

/** {@code struct statx}, which unlike {@code struct stat} is the same on every architecture. */
final class Statx {
  static final int SIZE = 256;

  /** STATX_BASIC_STATS and STATX_BTIME. */
  static final int WANTED = 0xFFF;

  private static final int BLKSIZE = 4;
  private static final int NLINK = 16;
  private static final int UID = 20;
  private static final int GID = 24;
  private static final int MODE = 28;
  private static final int INO = 32;
  private static final int FILE_SIZE = 40;
  private static final int BLOCKS = 48;
  private static final int ATIME = 64;
  private static final int BTIME = 80;
  private static final int CTIME = 96;
  private static final int MTIME = 112;
  private static final int RDEV = 128;
  private static final int DEV = 136;

  private Statx() {}

  static FileStat decode(ByteBuffer struct) {
    struct.order(ByteOrder.nativeOrder());
    return new FileStat(
        device(struct, DEV),
        Short.toUnsignedInt(struct.getShort(MODE)),
        unsigned(struct, NLINK),
        unsigned(struct, UID),
        unsigned(struct, GID),
        device(struct, RDEV),
        unsigned(struct, BLKSIZE),
        struct.getLong(INO),
        struct.getLong(FILE_SIZE),
        struct.getLong(BLOCKS),
        time(struct, ATIME),
        time(struct, MTIME),
        time(struct, CTIME),
        time(struct, BTIME));
  }

  private static long unsigned(ByteBuffer struct, int offset) {
    return Integer.toUnsignedLong(struct.getInt(offset));
  }

  /** Packs the two halves as makedev does. */
  private static long device(ByteBuffer struct, int offset) {
    long major = unsigned(struct, offset);
    long minor = unsigned(struct, offset + Integer.BYTES);
    return (major >> 12 << 44) | (minor >> 8 << 20) | ((major & 0xFFF) << 8) | (minor & 0xFF);
  }

  /** Some file systems store times that are further off than an Instant can be. */
  private static Instant time(ByteBuffer struct, int offset) {
    long seconds =
        Math.clamp(
            struct.getLong(offset), Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond());
    return Instant.ofEpochSecond(seconds, unsigned(struct, offset + Long.BYTES));
  }
}
