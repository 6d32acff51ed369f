package dev.gyre.loop.internal;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.io.StreamHandle;

/** A stream on a {@link Layer}: how Gyre's other modules, and only they, add a kind of stream. */
public abstract non-sealed class LayeredStream extends StreamHandle {
  protected LayeredStream(EventLoop loop, Layer layer) {
    super(loop, layer);
  }
}
