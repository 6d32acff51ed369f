package dev.gyre.faults.programs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;

/** A body without end, in new memory for each read, as a file's is. */
record Zeros(EventLoop loop) implements ByteSource {
  @Override
  public Promise<ByteBuffer> read() {
    return Promise.resolve(loop, ByteBuffer.allocate(64 * 1024));
  }

  @Override
  public void close() {}
}
