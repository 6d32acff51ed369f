package dev.gyre.node.system;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.process.ChildProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A running program, and this end of each of its descriptors that is piped. */
public record Child(ChildProcess process, Map<Integer, Pipe> pipes) {
  public static Child start(EventLoop loop, Launch launch) {
    ProcessChannel channel =
        LoopDoor.forHandles(loop).backendForOpening().processes().spawn(launch);
    ChildProcess process =
        new ChildProcess(LoopDoor.key(loop, channel), launch.command().getFirst());
    Map<Integer, Pipe> pipes = new TreeMap<>();
    for (int fd = 0; fd < launch.streams().size(); fd++) {
      StreamChannel end = channel.pipe(fd);
      if (end != null) {
        pipes.put(fd, new Pipe(LoopDoor.key(loop, end), fd == 0));
      }
    }
    return new Child(process, pipes);
  }

  /**
   * For a child that is Gyre: whether its JVM has yet to reach the command. Until then the JVM
   * turns SIGHUP, SIGINT and SIGTERM into an exit code.
   */
  public static boolean isStarting(ChildProcess process) {
    try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
      return threads.noneMatch(Child::runsCommand);
    } catch (IOException | UncheckedIOException _) {
      return false;
    }
  }

  private static boolean runsCommand(Path thread) {
    try {
      return Files.readString(thread.resolve("comm")).equals("gyre-main\n");
    } catch (IOException _) {
      return false;
    }
  }
}
