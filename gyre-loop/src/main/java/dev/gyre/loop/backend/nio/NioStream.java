package dev.gyre.loop.backend.nio;

import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.StreamChannel;
import java.io.IOException;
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
    // Staged in pieces, or the JDK would copy all of a large buffer for each partial write.
    ByteBuffer staging = backend.writeBuffer;
    int written = 0;
    try {
      do {
        int length = Math.min(data.remaining() - written, staging.capacity());
        staging.clear().put(0, data, data.position() + written, length).limit(length);
        written += socket.write(staging);
      } while (written < data.remaining() && !staging.hasRemaining());
    } catch (IOException failure) {
      throw NioErrors.translate(failure, "write");
    }
    return written;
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
      int count = NioErrors.call("read", () -> socket.read(backend.readBuffer.clear()));
      read.data = count < 0 ? null : backend.received();
      return count != 0;
    }
    if (operation instanceof ChannelOperation.Write write) {
      write.data.position(write.data.position() + tryWrite(write.data));
      return !write.data.hasRemaining();
    }
    return NioErrors.call("connect", socket::finishConnect);
  }
}
