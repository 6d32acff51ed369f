package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import java.net.SocketAddress;

/** One end of a connection through a Unix socket. */
final class UnixEndpoint extends StreamEndpoint {
  /** Linux's wmem_default. */
  private static final int CAPACITY = 212_992;

  private final SocketAddress local;
  private final SocketAddress remote;

  UnixEndpoint(Poller poller, SocketAddress local, SocketAddress remote) {
    super(poller, CAPACITY);
    this.local = local;
    this.remote = remote;
  }

  @Override
  public SocketAddress localAddress() {
    return local;
  }

  @Override
  public SocketAddress remoteAddress() {
    return remote;
  }

  @Override
  void transmit(Runnable arrival) {
    arrival.run();
  }

  /** Unlike over TCP, the peer's very next write fails. */
  @Override
  void release() {
    super.release();
    send(to -> to.broken(ErrorCode.EPIPE));
  }
}
