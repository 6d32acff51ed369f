package dev.gyre.loop.fs;

import dev.gyre.loop.backend.FileStat;
import java.time.Instant;
import java.util.List;

/** What the system knew of a file at one moment. */
public final class FileStatus {
  private final FileStat stat;

  FileStatus(FileStat stat) {
    this.stat = stat;
  }

  public FileType type() {
    return typeOf(stat.mode());
  }

  static FileType typeOf(int mode) {
    return switch (mode & FileStat.TYPE_MASK) {
      case FileStat.REGULAR -> FileType.REGULAR;
      case FileStat.DIRECTORY -> FileType.DIRECTORY;
      case FileStat.SYMBOLIC_LINK -> FileType.SYMBOLIC_LINK;
      case FileStat.FIFO -> FileType.FIFO;
      case FileStat.SOCKET -> FileType.SOCKET;
      case FileStat.CHARACTER_DEVICE -> FileType.CHARACTER_DEVICE;
      case FileStat.BLOCK_DEVICE -> FileType.BLOCK_DEVICE;
      default -> FileType.OTHER;
    };
  }

  /** In bytes. */
  public long size() {
    return stat.size();
  }

  /** The bits that chmod sets, such as {@code 0644}. */
  public int permissions() {
    return stat.mode() & ~FileStat.TYPE_MASK;
  }

  public long userId() {
    return stat.userId();
  }

  public long groupId() {
    return stat.groupId();
  }

  /** With {@link #inode}, tells this file from every other that exists. */
  public long device() {
    return stat.device();
  }

  public long inode() {
    return stat.inode();
  }

  /** How many names the file has. */
  public long links() {
    return stat.links();
  }

  public Instant accessed() {
    return stat.accessed();
  }

  /** When the contents last changed. */
  public Instant modified() {
    return stat.modified();
  }

  /** When the contents, owner, permissions or links last changed. */
  public Instant changed() {
    return stat.changed();
  }

  /** Meaningless on a file system that keeps no such time. */
  public Instant created() {
    return stat.created();
  }

  /** An inode of 0 means that the platform has none. */
  boolean isSameFile(FileStatus other) {
    return inode() != 0 && inode() == other.inode() && device() == other.device();
  }

  /** Being read is not a change. */
  boolean differsFrom(FileStatus other) {
    return !identityAndVersion().equals(other.identityAndVersion());
  }

  private List<Object> identityAndVersion() {
    return List.of(
        device(), inode(), stat.mode(), userId(), groupId(), size(), modified(), changed());
  }

  @Override
  public String toString() {
    return "FileStatus[%s, %d bytes, %04o, modified %s]"
        .formatted(type(), size(), permissions(), modified());
  }
}
