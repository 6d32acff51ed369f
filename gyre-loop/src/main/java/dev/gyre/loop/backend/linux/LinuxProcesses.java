package dev.gyre.loop.backend.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.Processes;
import dev.gyre.loop.backend.StreamChannel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts programs, and lays the pipes to them. */
final class LinuxProcesses implements Processes {
  private static final CFunction SOCKETPAIR = CFunction.returningInt("socketpair");
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final int F_DUPFD_CLOEXEC = 1030;

  private final LinuxBackend backend;

  LinuxProcesses(LinuxBackend backend) {
    this.backend = backend;
  }

  @Override
  public ProcessChannel spawn(Launch launch) {
    @Nullable StreamChannel[] ours = new StreamChannel[launch.streams().size()];
    List<Integer> theirs = new ArrayList<>();
    try (PosixSpawn spawn = new PosixSpawn()) {
      for (int fd = 0; fd < ours.length; fd++) {
        switch (launch.streams().get(fd)) {
          case Launch.Route.PIPE -> {
            boolean weWrite = fd == 0;
            int[] ends = fd > 2 ? socketPair() : LinuxPipe.create("spawn");
            theirs.add(ends[weWrite ? 0 : 1]);
            ours[fd] =
                fd > 2 ? twoWay(ends[0]) : LinuxPipe.adopt(backend, ends[weWrite ? 1 : 0], weWrite);
            spawn.redirect(fd, outOfTheWay(theirs.getLast(), ours.length, theirs));
          }
          case Launch.Shared shared ->
              spawn.redirect(fd, outOfTheWay(shared.fd(), ours.length, theirs));
          case Launch.Route.IGNORE -> spawn.silence(fd);
          case Launch.Route.INHERIT -> {}
        }
      }
      return LinuxProcess.watch(backend, spawn.start(launch), ours);
    } catch (RuntimeException failure) {
      for (StreamChannel pipe : ours) {
        if (pipe != null) {
          pipe.close();
        }
      }
      throw failure;
    } finally {
      theirs.forEach(Descriptor::close);
    }
  }

  /** A number that the child's own {@code count} descriptors do not overwrite as they are laid. */
  private static int outOfTheWay(int fd, int count, List<Integer> copies) {
    if (fd >= count) {
      return fd;
    }
    copies.add((int) CFunction.check(LinuxPipe.FCNTL.call(fd, F_DUPFD_CLOEXEC, count), "spawn"));
    return copies.getLast();
  }

  static int[] socketPair() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment ends = arena.allocate(JAVA_INT, 2);
      CFunction.check(
          SOCKETPAIR.call(AF_UNIX, SOCK_STREAM | LinuxBackend.CLOEXEC, 0, ends.address()), "spawn");
      return ends.toArray(JAVA_INT);
    }
  }

  private StreamChannel twoWay(int socket) {
    LinuxPipe.makeNonBlocking(socket);
    return new LinuxStream(backend, socket);
  }
}
