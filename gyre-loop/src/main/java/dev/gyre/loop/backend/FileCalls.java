package dev.gyre.loop.backend;

import dev.gyre.loop.SystemException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * The file system, as blocking calls that are safe from any thread. A failure is a {@link
 * SystemException} that names no path: the caller knows how its user spelled it. With libc, paths
 * and names are {@link RawNames}.
 *
 * <p>As with the kernel's, a closed descriptor's number is given out again. {@code OpenFile} guards
 * against that.
 */
public interface FileCalls {
  /** In place of a position: use the file's own, and advance it. */
  long CURRENT_POSITION = -1;

  /** Takes {@link OpenFlags}, and the permission bits of a file that it creates. */
  int open(String path, int flags, int permissions);

  /** Advances {@code into} and returns the count, which is 0 at the end of the file. */
  int read(int fd, ByteBuffer into, long position);

  /** Advances {@code from} and returns the count, which can be less than it holds. */
  int write(int fd, ByteBuffer from, long position);

  /** Waits until what was written has reached the device. */
  void fsync(int fd);

  /** As {@link #fsync}, leaving out attributes that reading the data does not need. */
  void fdatasync(int fd);

  /** Cuts the file short, or extends it with zeros. Its position stays. */
  void ftruncate(int fd, long length);

  /**
   * Copies up to {@code count} bytes to the position of {@code to}, by the system's short cut.
   * Returns the count. After 0, reading and writing will find the rest, the end or the error.
   */
  long transfer(int from, long position, long count, int to);

  /** The size that an open file claims. Pipes, devices and /proc hold more than they claim. */
  long size(int fd);

  FileStat fstat(int fd);

  void close(int fd);

  FileStat stat(String path);

  FileStat lstat(String path);

  /** Fails unless the file exists and allows {@code mode}: 4 to read, 2 to write, 1 to execute. */
  void access(String path, int mode);

  FileSystemStat statfs(String path);

  /** For the names of temporary files, which nobody can guess unless the disk is simulated. */
  default RandomGenerator randomNames() {
    return new SecureRandom();
  }

  TreeCalls tree();

  AttributeCalls attributes();

  /**
   * Starts an empty set of watches, or fails with ENOTSUP. {@code announce} is called, from any
   * thread, for a watch that has events, and not again for that one until they are taken.
   */
  WatchCalls watches(Consumer<WatchCalls.Watch> announce);
}
