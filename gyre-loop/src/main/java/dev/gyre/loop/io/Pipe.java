package dev.gyre.loop.io;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.door.LoopDoor;
import java.nio.file.Path;

/**
 * A stream that goes one way. A reading pipe closes at the end of its data, and writing to it fails
 * with EBADF. A writing pipe closes once it has {@linkplain #end ended}, and has nothing to read.
 */
public final class Pipe extends StreamHandle {
  /** For Gyre's own modules. */
  public Pipe(EventLoop.Key key, boolean writes) {
    super(key);
    if (writes) {
      expectNoInput();
    }
  }

  /** The two ends of an anonymous pipe. */
  public record Pair(Pipe reader, Pipe writer) {}

  /** Creates an anonymous pipe. */
  public static Pair pair(EventLoop loop) {
    Pipes.Ends ends = LoopDoor.forHandles(loop).backendForOpening().pipes().pair();
    return new Pair(
        new Pipe(LoopDoor.key(loop, ends.reader()), false),
        new Pipe(LoopDoor.key(loop, ends.writer()), true));
  }

  /**
   * Opens a FIFO at once. Reading waits for a writer, and ends when the last one has left.
   *
   * @throws SystemException EINVAL if the file is no FIFO; ENOTSUP on the nio back end
   */
  public static Pipe readFifo(EventLoop loop, Path fifo) {
    return openFifo(loop, fifo, false);
  }

  /**
   * Opens a FIFO at once, to write to it.
   *
   * @throws SystemException ENXIO if it has no reader, and as {@link #readFifo}
   */
  public static Pipe writeFifo(EventLoop loop, Path fifo) {
    return openFifo(loop, fifo, true);
  }

  @Override
  public Pipe ref() {
    super.ref();
    return this;
  }

  @Override
  public Pipe unref() {
    super.unref();
    return this;
  }

  private static Pipe openFifo(EventLoop loop, Path fifo, boolean writes) {
    try {
      Pipes pipes = LoopDoor.forHandles(loop).backendForOpening().pipes();
      return new Pipe(LoopDoor.key(loop, pipes.openFifo(fifo.toString(), writes)), writes);
    } catch (SystemException failure) {
      throw failure.withPath(fifo.toString());
    }
  }
}
