package dev.gyre.loop.internal;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.io.StreamHandle;

/** How other packages make a {@link Pipe} without a public constructor. */
public final class PipeAccess {
  /** Pipe's constructor. */
  @FunctionalInterface
  public interface Factory {
    Pipe create(EventLoop loop, StreamChannel channel, boolean writes);
  }

  public static final Hidden<Factory> FACTORY = new Hidden<>(Pipe.class);

  /** For handing a stream of any kind to another process. */
  public interface Insides {
    StreamChannel channel(StreamHandle stream);

    /** Pauses it, and takes the bytes that have left the kernel but reached no reader. */
    byte[] takeUnread(StreamHandle stream);
  }

  public static final Hidden<Insides> INSIDES = new Hidden<>(StreamHandle.class);

  private PipeAccess() {}

  /** The back end, once it is sure that the loop will take a handle for what that opens. */
  public static Backend backendOf(EventLoop loop) {
    Services services = Services.of(loop);
    services.checkThread();
    if (services.isClosing()) {
      throw new IllegalStateException("The event loop is closed");
    }
    return services.backend();
  }

  public static Pipe wrap(EventLoop loop, StreamChannel channel, boolean writes) {
    Pipe pipe = FACTORY.get().create(loop, channel, writes);
    Services.of(loop).owns(pipe, channel);
    return pipe;
  }
}
