package dev.gyre.loop.spi;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.OneWayChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A channel that is implemented over another stream, and so performs its reads and writes in place
 * of the back end. As there, no call completes an operation inline.
 *
 * <p>{@link #tryWrite} counts only bytes that the system has taken, but may have committed itself
 * to more: whatever it leaves must follow, whole, as the next write operation.
 */
public interface Layer extends OneWayChannel {
  void submit(ChannelOperation operation);

  void cancel(ChannelOperation operation);

  /** Ends the output, which may take last bytes of the layer's own, and so time. */
  void shutdownOutput(Consumer<@Nullable SystemException> done);

  @Override
  default void shutdownOutput() {
    shutdownOutput(_ -> {});
  }
}
