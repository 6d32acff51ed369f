package dev.gyre.loop.io;

import dev.gyre.loop.Promise;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are read on demand, on a loop's thread: a socket, a pipe, a file. See {@link Streams}.
 */
public interface ByteSource extends AutoCloseable {
  /** The next bytes, yours to keep, or null at the end. Only one read may be pending. */
  Promise<@Nullable ByteBuffer> read();

  /** Frees the source. A pending read is rejected, or may still succeed. */
  @Override
  void close();
}
