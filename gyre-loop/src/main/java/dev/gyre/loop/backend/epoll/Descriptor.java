package dev.gyre.loop.backend.epoll;

import dev.gyre.loop.backend.readiness.PolledChannel;

/** A non-blocking file descriptor that epoll watches. */
abstract class Descriptor extends PolledChannel {
  private static final CFunction CLOSE = CFunction.returningInt("close");

  final EpollBackend backend;
  final int fd;

  Descriptor(EpollBackend backend, int fd) {
    super(backend);
    this.backend = backend;
    this.fd = fd;
  }

  /** Never repeated: Linux frees the number even when close fails. Returns the negated errno. */
  static long close(int fd) {
    return CLOSE.callOnce(fd, 0, 0, 0, 0, 0);
  }

  @Override
  protected void changeInterest(int from, int to) {
    backend.watch(this, from, to);
  }

  @Override
  protected void closeDescriptor() {
    close(fd);
  }
}
