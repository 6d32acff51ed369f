package dev.gyre.loop;

/** How a loop talks to the operating system. */
public enum BackendKind {
  /** Linux system calls, through {@code java.lang.foreign}. */
  EPOLL,
  /** The JDK's selector and file API, on any platform. What it cannot do fails with ENOTSUP. */
  NIO
}
