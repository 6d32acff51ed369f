package dev.gyre.loop.backend;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A connection, pipe or terminal. */
public interface StreamChannel extends SocketChannel {
  /** Writes what fits now, possibly nothing, and returns how much. The position does not move. */
  int tryWrite(ByteBuffer data);

  /** Null if files reach this channel only by being read and written. */
  default @Nullable FileSender fileSender() {
    return null;
  }

  /**
   * Says that a file follows the next write, so that the two may share a packet. If none does, the
   * system sends that write late, within 200 ms on Linux.
   */
  default void expectFile() {}

  /** Tells the peer that nothing more will be written. */
  void shutdownOutput();

  SocketAddress remoteAddress();

  /**
   * For a channel that passes to another process, and has no read in flight: takes the bytes that
   * the back end has read ahead, and reads no more until the next read is submitted.
   */
  default byte[] takeReadAhead() {
    return new byte[0];
  }
}
