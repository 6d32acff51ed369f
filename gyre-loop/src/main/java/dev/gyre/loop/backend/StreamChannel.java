package dev.gyre.loop.backend;

import java.net.SocketAddress;
import java.nio.ByteBuffer;

/** A connection, pipe or terminal. */
public interface StreamChannel extends SocketChannel {
  /** Writes what fits now, possibly nothing, and returns how much. The position does not move. */
  int tryWrite(ByteBuffer data);

  /** Tells the peer that nothing more will be written. */
  void shutdownOutput();

  SocketAddress remoteAddress();
}
