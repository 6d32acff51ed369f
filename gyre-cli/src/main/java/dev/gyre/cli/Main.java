package dev.gyre.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.cli.simulation.Exploration;
import dev.gyre.cli.simulation.Program;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.process.wiring.FatalSignals;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.env.InspectOptions;
import dev.gyre.node.jvm.CompilerTiers;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The entry point of the {@code gyre} command. */
public final class Main {
  /** The interpreter spends many Java frames on a call; this allows at least Node's depth. */
  private static final long STACK_BYTES = 32L << 20;

  private static final int BAD_USAGE = 9;

  private Main() {}

  public static void main(String[] arguments) {
    Thread.ofPlatform().name("gyre-engine").daemon().start(NodeProcess::loadEngine);
    CompilerTiers.profileOnlyWhatIsHot();
    FatalSignals.endAtOnce();
    // Exits with nothing closed: a pool thread may be stuck in a call that never returns.
    Runnable command = () -> System.exit(execute(List.of(arguments)));
    Thread thread = new Thread(null, command, "gyre-main", STACK_BYTES);
    Crash.handleFor(thread);
    thread.start();
  }

  private static int execute(List<String> words) {
    try {
      return switch (CommandLine.parse(words)) {
        case Command.Help _ -> print("help.txt");
        case Command.Version _ -> print("version.txt");
        case Command.Run run -> run(run);
      };
    } catch (UsageException mistake) {
      System.err.println("gyre: " + mistake.getMessage());
      return BAD_USAGE;
    }
  }

  private static int run(Command.Run command) throws UsageException {
    Map<String, String> environment = command.flags().environment(Launcher.environment());
    NodeFlags flags = command.flags().after(environment);
    flags.requireHeapSetBy(Launcher.heapMegabytes());
    Launch launch =
        new Launch(
            command.entry(),
            command.arguments(),
            Launcher.path(),
            command.options(),
            environment,
            System.getProperty("user.dir"),
            new StandardOutput(FileDescriptor.out),
            new StandardOutput(FileDescriptor.err),
            flags.moduleOptions(),
            new Hosting(
                PermissionFlags.of(flags.moduleOptions().flags(), command.entry()),
                true,
                null,
                null));
    InspectOptions inspect = flags.inspect();
    if (inspect != null && (command.simulation() != null || flags.has("--permission"))) {
      throw new UsageException("--inspect cannot be used with --permission or a simulation");
    }
    if (command.simulation() != null) {
      return simulate(command, new Program(command.simulation(), launch, command.microtasks()));
    }
    EventLoop loop = openLoop(command);
    command.diagnostics().attachTo(loop);
    // A tool starts the program that is to be debugged, and hands the option on to it.
    return NodeProcess.runAlone(
        loop, launch, command.entry() instanceof Launch.Tool ? null : inspect);
  }

  private static int simulate(Command.Run command, Program program) throws UsageException {
    if (!program.settings().explores()) {
      return program.simulate(command.diagnostics()::attachTo);
    }
    String page = command.diagnostics().traceFile();
    try {
      return new Exploration(program, command.replayWords(), page == null ? null : Path.of(page))
          .run();
    } catch (UncheckedIOException failure) {
      throw new UsageException(String.valueOf(failure.getMessage()));
    }
  }

  private static EventLoop openLoop(Command.Run command) throws UsageException {
    try {
      return EventLoop.builder().microtasks(command.microtasks()).build();
    } catch (IllegalArgumentException badBackend) {
      throw new UsageException(String.valueOf(badBackend.getMessage()));
    } catch (SystemException refused) {
      Throwable reason = requireNonNullElse(refused.getCause(), refused);
      throw new UsageException("cannot start the event loop: " + reason.getMessage());
    }
  }

  private static int print(String resource) {
    try (InputStream text = requireNonNull(Main.class.getResourceAsStream(resource))) {
      text.transferTo(System.out);
      return 0;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
