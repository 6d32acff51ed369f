package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.SocketSetting;
import java.net.SocketAddress;
import java.nio.ByteBuffer;

/** One end of an anonymous pipe. */
public final class PipeEndpoint extends StreamEndpoint {
  private static final int CAPACITY = 64 * 1024;

  private final boolean writes;

  private PipeEndpoint(Poller poller, boolean writes) {
    super(poller, CAPACITY);
    this.writes = writes;
  }

  public static Pipes.Ends pair(Poller poller) {
    PipeEndpoint reader = new PipeEndpoint(poller, false);
    PipeEndpoint writer = new PipeEndpoint(poller, true);
    reader.join(writer);
    return new Pipes.Ends(reader, writer);
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    if (!writes) {
      throw new SystemException(ErrorCode.EBADF, "write");
    }
    return super.tryWrite(data);
  }

  @Override
  public void shutdownOutput() {
    if (writes) {
      close();
    }
  }

  @Override
  public SocketAddress localAddress() {
    throw new SystemException(ErrorCode.ENOTSOCK, "getsockname");
  }

  @Override
  public SocketAddress remoteAddress() {
    throw new SystemException(ErrorCode.ENOTSOCK, "getpeername");
  }

  @Override
  public void set(SocketSetting setting, int value) {
    throw new SystemException(ErrorCode.ENOTSOCK, "setsockopt");
  }

  @Override
  void transmit(Runnable arrival) {
    arrival.run();
  }

  @Override
  void release() {
    if (writes) {
      super.release();
    } else {
      send(to -> to.broken(ErrorCode.EPIPE));
    }
  }
}
