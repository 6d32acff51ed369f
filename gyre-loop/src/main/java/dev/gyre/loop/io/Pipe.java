package dev.gyre.loop.io;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.PipeAccess;
import java.nio.file.Path;

/**
 * A stream that goes one way. A reading pipe closes at the end of its data, and writing to it fails
 * with EBADF. A writing pipe closes once it has {@linkplain #end ended}, and has nothing to read.
 */
public final class Pipe extends StreamHandle {
  static {
    PipeAccess.FACTORY.offer(Pipe::new);
  }

  private Pipe(EventLoop loop, StreamChannel channel, boolean writes) {
    super(loop, channel);
    if (writes) {
      expectNoInput();
    }
  }

  /** The two ends of an anonymous pipe. */
  public record Pair(Pipe reader, Pipe writer) {}

  /** Creates an anonymous pipe. */
  public static Pair pair(EventLoop loop) {
    Pipes.Ends ends = PipeAccess.backendOf(loop).pipes().pair();
    return new Pair(new Pipe(loop, ends.reader(), false), new Pipe(loop, ends.writer(), true));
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

  private static Pipe openFifo(EventLoop loop, Path fifo, boolean writes) {
    try {
      return new Pipe(
          loop, PipeAccess.backendOf(loop).pipes().openFifo(fifo.toString(), writes), writes);
    } catch (SystemException failure) {
      throw failure.withPath(fifo.toString());
    }
  }
}
