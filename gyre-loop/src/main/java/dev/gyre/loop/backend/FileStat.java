package dev.gyre.loop.backend;

import java.time.Instant;

/** POSIX's {@code struct stat}. {@code created} is the epoch where the file system keeps none. */
public record FileStat(
    long device,
    int mode,
    long links,
    long userId,
    long groupId,
    long representedDevice,
    long blockSize,
    long inode,
    long size,
    long blocks,
    Instant accessed,
    Instant modified,
    Instant changed,
    Instant created) {
  public static final int TYPE_MASK = 0xF000;
  public static final int FIFO = 0x1000;
  public static final int CHARACTER_DEVICE = 0x2000;
  public static final int DIRECTORY = 0x4000;
  public static final int BLOCK_DEVICE = 0x6000;
  public static final int REGULAR = 0x8000;
  public static final int SYMBOLIC_LINK = 0xA000;
  public static final int SOCKET = 0xC000;
}
