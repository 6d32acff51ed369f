package dev.gyre.loop.io;

import dev.gyre.loop.Promise;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Takes bytes in order, on a loop's thread. Waiting for each promise is the backpressure. See
 * {@link Streams}.
 */
public interface ByteSink extends AutoCloseable {
  /**
   * Writes the remaining bytes of {@code data}, which is not changed and is yours again on return.
   */
  Promise<@Nullable Void> send(ByteBuffer data);

  /** Ends the stream once all is written. */
  Promise<@Nullable Void> finish();

  /** Frees the sink, discarding what is not yet written. */
  @Override
  void close();
}
