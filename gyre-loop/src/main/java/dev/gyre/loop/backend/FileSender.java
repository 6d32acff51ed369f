package dev.gyre.loop.backend;

/**
 * Has the system copy from a file to one connection. Any thread may call it, even after a close.
 */
@FunctionalInterface
public interface FileSender {
  /**
   * Sends what the connection has room for, and returns how much. It waits for the disk, but never
   * for the peer. After 0, reading and writing will find the rest, the end or the error.
   */
  long send(int file, long position, long count);
}
