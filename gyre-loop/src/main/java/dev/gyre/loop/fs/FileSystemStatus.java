package dev.gyre.loop.fs;

import dev.gyre.loop.backend.FileSystemStat;

/** The size and use of a mounted file system. What the back end cannot learn is 0. */
public final class FileSystemStatus {
  private final FileSystemStat stat;

  FileSystemStatus(FileSystemStat stat) {
    this.stat = stat;
  }

  /** Linux's magic number for the kind of file system, such as {@code 0xEF53} for ext4. */
  public long type() {
    return stat.type();
  }

  public long blockSize() {
    return stat.blockSize();
  }

  public long totalBytes() {
    return stat.totalBytes();
  }

  public long freeBytes() {
    return stat.freeBytes();
  }

  /** The part of {@link #freeBytes} that is not reserved for the superuser. */
  public long availableBytes() {
    return stat.availableBytes();
  }

  public long totalInodes() {
    return stat.totalInodes();
  }

  public long freeInodes() {
    return stat.freeInodes();
  }

  @Override
  public String toString() {
    return "FileSystemStatus[%d of %d bytes available]".formatted(availableBytes(), totalBytes());
  }
}
