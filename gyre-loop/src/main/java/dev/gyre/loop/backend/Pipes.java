package dev.gyre.loop.backend;

import org.jspecify.annotations.Nullable;

/** Opens one-way streams. Shutting down the output of one that writes closes it. */
public interface Pipes {
  /** The two ends of an anonymous pipe. */
  record Ends(StreamChannel reader, StreamChannel writer) {}

  Ends pair();

  /** Does not wait for the other end. Anything but a FIFO gives EINVAL. */
  StreamChannel openFifo(String path, boolean writes);

  /**
   * Reads descriptor 0, or writes 1 or 2; on epoll, a later one that is a socket goes both ways.
   * The descriptor keeps its flags, and stays open.
   */
  StreamChannel standardStream(int fd);

  /** The terminal behind descriptor 0, 1 or 2, or null if it is something else. */
  @Nullable TerminalDevice terminal(int fd);
}
