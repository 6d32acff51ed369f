package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.OneWayChannel;
import dev.gyre.loop.backend.readiness.PolledChannel;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;

/** One end of an anonymous pipe. */
final class NioPipe extends PolledChannel implements OneWayChannel {
  private final NioBackend backend;
  private final SelectableChannel end;

  NioPipe(NioBackend backend, SelectableChannel end) {
    super(backend);
    this.backend = backend;
    this.end = end;
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    if (!(end instanceof Pipe.SinkChannel sink)) {
      throw new SystemException(ErrorCode.EBADF, "write");
    }
    return NioTransfers.write(backend, sink, data);
  }

  @Override
  public void shutdownOutput() {
    if (end instanceof Pipe.SinkChannel) {
      close();
    }
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Write write) {
      return !write.data.position(write.data.position() + tryWrite(write.data)).hasRemaining();
    }
    return NioTransfers.read(backend, (Pipe.SourceChannel) end, (ChannelOperation.Read) operation);
  }

  @Override
  protected void changeInterest(int from, int to) {
    NioErrors.call(
        "epoll_ctl", () -> end.register(backend.selector, to == 0 ? 0 : end.validOps(), this));
  }

  @Override
  protected void closeDescriptor() {
    boolean lingers = end.isRegistered();
    NioErrors.run("close", end::close);
    if (lingers) {
      backend.releaseClosedChannels();
    }
  }
}
