package dev.gyre.loop.backend;

import dev.gyre.loop.SystemException;
import java.nio.ByteBuffer;

/**
 * The file system, as blocking calls that are safe from any thread. A failure is a {@link
 * SystemException} that names no path: the caller knows how its user spelled it.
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

  /** The size that an open file claims. Pipes, devices and /proc hold more than they claim. */
  long size(int fd);

  FileStat fstat(int fd);

  void close(int fd);

  FileStat stat(String path);

  FileStat lstat(String path);

  /** Fails unless the file exists and allows {@code mode}: 4 to read, 2 to write, 1 to execute. */
  void access(String path, int mode);
}
