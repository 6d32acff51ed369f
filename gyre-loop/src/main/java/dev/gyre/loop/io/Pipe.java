package dev.gyre.loop.io;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.PipeAccess;

/**
 * A stream that goes one way. A reading pipe closes at the end of its data, and writing to it fails
 * with EBADF. A writing pipe closes once it has {@linkplain #end ended}, and has nothing to read.
 */
public final class Pipe extends StreamHandle {
  static {
    PipeAccess.install(Pipe::new);
  }

  private Pipe(EventLoop loop, StreamChannel channel, boolean writes) {
    super(loop, channel);
    if (writes) {
      expectNoInput();
    }
  }
}
