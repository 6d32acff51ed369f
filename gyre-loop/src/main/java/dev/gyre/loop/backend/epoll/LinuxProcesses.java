package dev.gyre.loop.backend.epoll;

import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.Processes;
import dev.gyre.loop.backend.StreamChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts programs, and lays the pipes to them. */
final class LinuxProcesses implements Processes {
  private final EpollBackend backend;

  LinuxProcesses(EpollBackend backend) {
    this.backend = backend;
  }

  @Override
  public ProcessChannel spawn(Launch launch) {
    @Nullable StreamChannel[] ours = new StreamChannel[3];
    List<Integer> theirs = new ArrayList<>();
    try (PosixSpawn spawn = new PosixSpawn()) {
      for (int fd = 0; fd < ours.length; fd++) {
        switch (launch.streams().get(fd)) {
          case PIPE -> {
            boolean weWrite = fd == 0;
            int[] ends = LinuxPipe.create("spawn");
            theirs.add(ends[weWrite ? 0 : 1]);
            ours[fd] = LinuxPipe.adopt(backend, ends[weWrite ? 1 : 0], weWrite);
            spawn.redirect(fd, theirs.getLast());
          }
          case IGNORE -> spawn.silence(fd);
          case INHERIT -> {}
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
}
