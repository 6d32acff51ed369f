package dev.gyre.http;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives an array in pieces. They are copies, since a reader may change what it gets. */
final class ArraySource implements ByteSource {
  private final EventLoop loop;
  private final byte[] bytes;
  private int position;

  ArraySource(EventLoop loop, byte[] bytes) {
    this.loop = loop;
    this.bytes = bytes;
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    int from = position;
    position += Math.min(Outlet.PIECE, bytes.length - from);
    return Promise.<@Nullable ByteBuffer>resolve(
        loop, from == position ? null : ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, position)));
  }

  @Override
  public void close() {
    position = bytes.length;
  }
}
