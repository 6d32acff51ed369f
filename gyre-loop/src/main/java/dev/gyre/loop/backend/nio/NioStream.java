package dev.gyre.loop.backend.nio;

import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.FileSender;
import dev.gyre.loop.backend.StreamChannel;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A TCP or Unix connection. */
final class NioStream extends NioSocket<SocketChannel> implements StreamChannel {
  NioStream(NioBackend backend, SocketChannel socket) {
    super(backend, socket);
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    return NioTransfers.write(backend, socket, data);
  }

  @Override
  public FileSender fileSender() {
    return (file, position, count) -> NioFiles.INSTANCE.send(file, position, count, socket);
  }

  @Override
  public void shutdownOutput() {
    NioErrors.call("shutdown", socket::shutdownOutput);
  }

  @Override
  public SocketAddress remoteAddress() {
    return NioErrors.call("getpeername", socket::getRemoteAddress);
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Read read) {
      return NioTransfers.read(backend, socket, read);
    }
    if (operation instanceof ChannelOperation.Write write) {
      write.data.position(write.data.position() + tryWrite(write.data));
      return !write.data.hasRemaining();
    }
    return NioErrors.call("connect", socket::finishConnect);
  }
}
