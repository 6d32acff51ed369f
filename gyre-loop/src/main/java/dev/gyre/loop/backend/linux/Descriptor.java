package dev.gyre.loop.backend.linux;

import dev.gyre.loop.backend.readiness.PolledChannel;

/** A non-blocking file descriptor that the back end watches. */
public abstract class Descriptor extends PolledChannel {
  private static final CFunction CLOSE = CFunction.returningInt("close");

  final LinuxBackend backend;
  public final int fd;

  Descriptor(LinuxBackend backend, int fd) {
    super(backend);
    this.backend = backend;
    this.fd = fd;
  }

  /** Never repeated: Linux frees the number even when close fails. Returns the negated errno. */
  public static long close(int fd) {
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
