package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.StreamChannel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A child, watched through a pidfd: that needs no SIGCHLD handler, which loops would share. */
final class LinuxProcess extends Descriptor implements ProcessChannel {
  private static final CFunction SYSCALL = CFunction.returningLong("syscall");
  private static final CFunction WAITPID = CFunction.returningInt("waitpid");
  private static final CFunction KILL = CFunction.returningInt("kill");

  /** The same on x86-64 and aarch64. glibc has a wrapper only from 2.36. */
  private static final int SYS_PIDFD_OPEN = 434;

  private static final int WNOHANG = 1;
  private static final int SIGKILL = 9;

  private final int pid;
  private final @Nullable StreamChannel[] pipes;
  private boolean reaped;

  private LinuxProcess(LinuxBackend backend, int pidfd, int pid, @Nullable StreamChannel[] pipes) {
    super(backend, pidfd);
    this.pid = pid;
    this.pipes = pipes;
  }

  /** A child that cannot be watched is killed. */
  static LinuxProcess watch(LinuxBackend backend, int pid, @Nullable StreamChannel[] pipes) {
    long pidfd = SYSCALL.call(SYS_PIDFD_OPEN, pid, 0);
    if (pidfd < 0) {
      KILL.call(pid, SIGKILL);
      reapWhenEnded(pid);
      throw CFunction.failure(pidfd, "pidfd_open");
    }
    return new LinuxProcess(backend, (int) pidfd, pid, pipes);
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public @Nullable StreamChannel pipe(int fd) {
    return pipes[fd];
  }

  /** The number cannot have passed to another process, as the child is not yet reaped. */
  @Override
  public void kill(int signal) {
    check(KILL.call(pid, signal), "kill");
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(JAVA_INT);
      long result = WAITPID.call(pid, memory.address(), WNOHANG);
      reaped = result != 0;
      check(result, "waitpid");
      int status = memory.get(JAVA_INT, 0);
      ChannelOperation.Exit exit = (ChannelOperation.Exit) operation;
      exit.signal = status & 0x7f;
      exit.code = (status >> 8) & 0xff;
      return reaped;
    }
  }

  @Override
  protected void closeDescriptor() {
    super.closeDescriptor();
    if (!reaped) {
      reapWhenEnded(pid);
    }
  }

  private static void reapWhenEnded(int pid) {
    if (WAITPID.call(pid, 0, WNOHANG) == 0) {
      Thread.ofPlatform().daemon().name("gyre-child-" + pid).start(() -> WAITPID.call(pid, 0, 0));
    }
  }
}
