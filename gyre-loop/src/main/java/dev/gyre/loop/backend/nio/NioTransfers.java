package dev.gyre.loop.backend.nio;

import dev.gyre.loop.backend.ChannelOperation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** Reads and writes a non-blocking socket or pipe through the back end's buffers. */
final class NioTransfers {
  private NioTransfers() {}

  /** Returns false if nothing has arrived. */
  static boolean read(NioBackend backend, ReadableByteChannel source, ChannelOperation.Read read) {
    int count = NioErrors.call("read", () -> source.read(backend.readBuffer.clear()));
    read.data = count < 0 ? null : backend.received();
    return count != 0;
  }

  /** Writes what fits, and returns how much. The position does not move. */
  static int write(NioBackend backend, WritableByteChannel sink, ByteBuffer data) {
    // Staged in pieces, or the JDK would copy all of a large buffer for each partial write.
    ByteBuffer staging = backend.writeBuffer;
    int written = 0;
    try {
      do {
        int length = Math.min(data.remaining() - written, staging.capacity());
        staging.clear().put(0, data, data.position() + written, length).limit(length);
        written += sink.write(staging);
      } while (written < data.remaining() && !staging.hasRemaining());
    } catch (IOException failure) {
      throw NioErrors.translate(failure, "write");
    }
    return written;
  }
}
