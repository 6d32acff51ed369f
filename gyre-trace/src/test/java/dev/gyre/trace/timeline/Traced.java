package dev.gyre.trace.timeline;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** Programs to trace, and a way to run them whose order is the same every time. */
final class Traced {
  static final Runnable NOTHING = () -> {};

  private Traced() {}

  static Path simulated(Path file, long seed, Trace.Builder settings, Consumer<EventLoop> program) {
    try (Simulation simulation = Simulation.builder().longestStall(Duration.ZERO).build(seed)) {
      EventLoop loop = simulation.loop();
      settings.attach(loop, file);
      program.accept(loop);
      loop.run();
    }
    return file;
  }

  static Path simulated(Path file, Consumer<EventLoop> program) {
    return simulated(file, 1, Trace.builder(), program);
  }

  /** Scheduled in the reverse of the order in which they run. */
  static void oneOfEach(EventLoop loop) {
    loop.queueWork(() -> 1)
        .thenAccept(
            _ -> {
              loop.setTimeout(NOTHING, 2000);
              loop.setTimeout(NOTHING, 1000);
              loop.setImmediate(NOTHING);
              loop.nextTick(
                  () -> {
                    loop.queueMicrotask(NOTHING);
                    loop.nextTick(NOTHING);
                  });
            });
  }

  /** Six events for each round: an iteration, poll, its wait, check, an immediate and a tick. */
  static void rounds(EventLoop loop, int left) {
    if (left > 0) {
      loop.setImmediate(() -> loop.nextTick(() -> rounds(loop, left - 1)));
    }
  }
}
