package dev.gyre.node.system;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.ChildAccess;
import dev.gyre.loop.internal.PipeAccess;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.process.ChildProcess;
import java.util.Map;
import java.util.TreeMap;

/** A running program, and this end of each of its descriptors that is piped. */
public record Child(ChildProcess process, Map<Integer, Pipe> pipes) {
  public static Child start(EventLoop loop, Launch launch) {
    ProcessChannel channel = PipeAccess.backendOf(loop).processes().spawn(launch);
    ChildProcess process = ChildAccess.wrap(loop, launch.command().getFirst(), channel);
    Map<Integer, Pipe> pipes = new TreeMap<>();
    for (int fd = 0; fd < launch.streams().size(); fd++) {
      StreamChannel end = channel.pipe(fd);
      if (end != null) {
        pipes.put(
            fd,
            switch (fd) {
              case 0 -> process.stdin();
              case 1 -> process.stdout();
              case 2 -> process.stderr();
              default -> PipeAccess.wrap(loop, end, false);
            });
      }
    }
    return new Child(process, pipes);
  }
}
