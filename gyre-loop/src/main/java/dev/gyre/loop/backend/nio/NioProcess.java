package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.backend.readiness.ThreadedChannel;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A child of the JDK, which reaps it whatever becomes of the loop. */
final class NioProcess extends ThreadedChannel implements ProcessChannel {
  private static final int SIGKILL = 9;
  private static final int SIGTERM = 15;

  /** The JDK reports death by a signal as a shell does: as this plus its number. */
  private static final int SIGNALLED = 128;

  private final Process process;
  private final @Nullable StreamChannel[] pipes = new StreamChannel[3];
  private final BitSet signalsSent = new BitSet();

  NioProcess(NioBackend backend, Process process, List<Launch.Wiring> streams) {
    super(backend, "gyre-child-" + process.pid());
    this.process = process;
    for (int fd = 0; fd < pipes.length; fd++) {
      if (streams.get(fd) == Launch.Route.PIPE) {
        pipes[fd] =
            switch (fd) {
              case 0 -> JdkStreams.writing(backend, process.getOutputStream(), true);
              case 1 -> JdkStreams.reading(backend, process.getInputStream(), true);
              default -> JdkStreams.reading(backend, process.getErrorStream(), true);
            };
      }
    }
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public @Nullable StreamChannel pipe(int fd) {
    return pipes[fd];
  }

  @Override
  public void kill(int signal) {
    // Through the handle, as Process.destroy would also close the pipes and lose what is in them.
    switch (signal) {
      case SIGTERM -> process.toHandle().destroy();
      case SIGKILL -> process.toHandle().destroyForcibly();
      default -> throw new SystemException(ErrorCode.ENOTSUP, "kill");
    }
    signalsSent.set(SIGNALLED + signal);
  }

  @Override
  protected IntSupplier prepare(ChannelOperation operation) {
    return () -> {
      try {
        return process.waitFor();
      } catch (InterruptedException _) {
        throw new SystemException(ErrorCode.EINTR, "waitpid");
      }
    };
  }

  @Override
  protected boolean conclude(ChannelOperation operation, int status) {
    ChannelOperation.Exit exit = (ChannelOperation.Exit) operation;
    exit.code = status;
    exit.signal = status > 0 && signalsSent.get(status) ? status - SIGNALLED : 0;
    return true;
  }

  @Override
  protected void closeDescriptor() {
    retire(() -> {});
  }
}
