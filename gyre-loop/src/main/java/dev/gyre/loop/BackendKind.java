package dev.gyre.loop;

/** How a loop talks to the operating system. */
public enum BackendKind {
  /** Linux system calls, through {@code java.lang.foreign}. */
  EPOLL,
  /**
   * As EPOLL, with TCP read through io_uring. A loop uses EPOLL instead where the system refuses
   * that, and once it has been run on a second thread.
   */
  URING,
  /** The JDK's selector and file API, on any platform. What it cannot do fails with ENOTSUP. */
  NIO,
  /** Virtual time and a seeded network. Only a simulation, from gyre-sim, makes such a loop. */
  SIM
}
