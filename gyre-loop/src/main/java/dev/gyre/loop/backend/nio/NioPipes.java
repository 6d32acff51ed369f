package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.backend.TerminalDevice;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.channels.Pipe;

/** The pipes that the JDK has. It can open a FIFO only by blocking, and knows no terminal modes. */
final class NioPipes implements Pipes {
  // Once each, as a FileDescriptor remembers every stream that is made of it.
  private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);

  private final NioBackend backend;

  NioPipes(NioBackend backend) {
    this.backend = backend;
  }

  @Override
  public Ends pair() {
    Pipe pipe = NioErrors.call("pipe", Pipe::open);
    return new Ends(
        NioNetwork.setUp(pipe.source(), "pipe", () -> new NioPipe(backend, pipe.source())),
        NioNetwork.setUp(pipe.sink(), "pipe", () -> new NioPipe(backend, pipe.sink())));
  }

  @Override
  public StreamChannel openFifo(String path, boolean writes) {
    throw new SystemException(ErrorCode.ENOTSUP, "open");
  }

  @Override
  public StreamChannel standardStream(int fd) {
    return fd == 0
        ? JdkStreams.reading(backend, IN, false)
        : JdkStreams.writing(backend, fd == 1 ? OUT : ERR, false);
  }

  @Override
  public TerminalDevice terminal(int fd) {
    throw new SystemException(ErrorCode.ENOTSUP, "isatty");
  }
}
