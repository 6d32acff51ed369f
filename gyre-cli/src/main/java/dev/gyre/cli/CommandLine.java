package dev.gyre.cli;

import dev.gyre.cli.simulation.Settings;
import dev.gyre.loop.Microtasks;
import dev.gyre.node.env.NodeOptions;
import dev.gyre.node.runtime.Launch;
import java.io.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the command line as Node does: options end at the first other word, or at "--". */
final class CommandLine {
  private final List<String> rest;
  private final List<String> options = new ArrayList<>();
  private final NodeFlags flags = new NodeFlags();
  private Microtasks microtasks = Microtasks.PER_CALLBACK;
  private @Nullable String code;
  private boolean print;
  private boolean interactive;
  private boolean doctor;
  private @Nullable String traceFile;
  private @Nullable Integer traceLimit;

  private final Settings simulation = new Settings();
  private final List<String> replayWords = new ArrayList<>();

  private CommandLine(List<String> words) {
    rest = new ArrayList<>(words);
  }

  static Command parse(List<String> words) throws UsageException {
    return new CommandLine(words).parse();
  }

  private Command parse() throws UsageException {
    while (!rest.isEmpty() && rest.getFirst().startsWith("-") && !rest.getFirst().equals("-")) {
      if (rest.getFirst().equals("--")) {
        rest.removeFirst();
        break;
      }
      int first = options.size();
      String option = take();
      switch (option) {
        case "-h", "--help" -> {
          return new Command.Help();
        }
        case "-v", "--version" -> {
          return new Command.Version();
        }
        default -> apply(option);
      }
      if (!Settings.OF_A_SEARCH.contains(option.split("=", 2)[0])) {
        replayWords.addAll(options.subList(first, options.size()));
      }
    }
    replayWords.addAll(
        rest.isEmpty() || !rest.getFirst().startsWith("-") ? List.of() : List.of("--"));
    replayWords.addAll(rest);
    Launch.Entry entry = entry();
    return new Command.Run(
        entry,
        microtasks,
        diagnostics(),
        simulation(entry),
        List.copyOf(replayWords),
        flags,
        List.copyOf(options),
        List.copyOf(rest));
  }

  private void apply(String option) throws UsageException {
    int equals = option.startsWith("--") ? option.indexOf('=') : -1;
    String name = equals < 0 ? option : option.substring(0, equals);
    String attached = equals < 0 ? null : option.substring(equals + 1);
    switch (name) {
      case "-e", "--eval" -> code = value(name, attached);
      case "-p", "-pe", "--print" -> {
        print = true;
        boolean codeFollows =
            !rest.isEmpty() && !List.of("-e", "--eval", "-").contains(rest.getFirst());
        if (attached != null || codeFollows) {
          code = value(name, attached);
        }
      }
      case "-i", "--interactive" -> interactive = true;
      case "--microtasks" -> microtasks = microtasks(value(name, attached));
      case "--doctor" -> {
        if (attached != null) {
          throw new UsageException("--doctor takes no value");
        }
        doctor = true;
      }
      case "--simulate" -> set(name, () -> simulation.simulate(attached));
      case String flag when Settings.OPTIONS.contains(flag) -> {
        String value = value(flag, attached);
        set(flag, () -> simulation.set(flag, value));
      }
      case "--trace" -> traceFile = value(name, attached);
      case "--trace-limit" -> traceLimit = traceLimit(value(name, attached));
      case String flag when NodeOptions.takesValue(flag) -> flags.add(flag, value(flag, attached));
      case String flag when NodeOptions.mayTakeValue(flag) ->
          flags.add(flag, attached == null ? "" : attached);
      case String flag when NodeOptions.isSwitch(flag) && attached == null -> flags.add(flag, "");
      default -> throw new UsageException("bad option: " + option + " (see gyre --help)");
    }
  }

  private String value(String name, @Nullable String attached) throws UsageException {
    if (attached != null) {
      return attached;
    }
    if (rest.isEmpty()) {
      throw new UsageException(name + " requires an argument");
    }
    return take();
  }

  private String take() {
    options.add(rest.removeFirst());
    return options.getLast();
  }

  private Launch.Entry entry() throws UsageException {
    if (code != null && flags.has("--check")) {
      throw new UsageException("either --check or --eval can be used, not both");
    }
    if (code != null && interactive) {
      throw new UsageException("either --interactive or --eval can be used, not both");
    }
    Launch.Tool tool = tool();
    if (tool != null) {
      return tool;
    }
    if (code != null) {
      return new Launch.Source(code, print);
    }
    if (rest.isEmpty() && (interactive || isAtTerminal())) {
      return new Launch.Repl();
    }
    if (rest.isEmpty() || rest.getFirst().equals("-")) {
      return new Launch.Stdin(print);
    }
    if (rest.getFirst().isEmpty()) {
      throw new UsageException("nothing to run: give a FILE, or code with -e (see gyre --help)");
    }
    return new Launch.Script(rest.removeFirst());
  }

  /** Watching comes first, since it starts the command again with the other options. */
  private Launch.@Nullable Tool tool() throws UsageException {
    for (String option : List.of("--watch", "--watch-path", "--test", "--run")) {
      if (!flags.has(option)) {
        continue;
      }
      if (code != null || interactive || flags.has("--check") || simulation.isWanted()) {
        throw new UsageException(
            option + " cannot be used with --eval, --interactive, --check or a simulation");
      }
      if (option.startsWith("--watch") && rest.isEmpty() && !flags.has("--test")) {
        throw new UsageException(option + " requires specifying a file");
      }
      return new Launch.Tool(option.split("-", -1)[2]);
    }
    return null;
  }

  private static boolean isAtTerminal() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }

  private Diagnostics diagnostics() throws UsageException {
    if (traceLimit != null && traceFile == null) {
      throw new UsageException("--trace-limit needs --trace=FILE");
    }
    return new Diagnostics(doctor, traceFile, traceLimit);
  }

  private @Nullable Settings simulation(Launch.Entry entry) throws UsageException {
    Optional<String> mistake = simulation.mistake();
    if (mistake.isPresent()) {
      throw new UsageException(mistake.orElseThrow());
    }
    if (simulation.explores()
        && (doctor || traceLimit != null || (traceFile != null && !traceFile.endsWith(".html")))) {
      throw new UsageException(
          "--doctor, --trace-limit and a trace that is no .html page follow one run: use them with --simulate=SEED");
    }
    if (simulation.explores() && (entry instanceof Launch.Stdin || entry instanceof Launch.Repl)) {
      throw new UsageException("--explore needs a FILE, or code with -e");
    }
    return simulation.isWanted() ? simulation : null;
  }

  private static void set(String option, Runnable setting) throws UsageException {
    try {
      setting.run();
    } catch (IllegalArgumentException refused) {
      throw new UsageException(option + " " + refused.getMessage());
    }
  }

  private static int traceLimit(String count) throws UsageException {
    try {
      return Integer.parseInt(count);
    } catch (NumberFormatException _) {
      throw new UsageException("--trace-limit must be a number of events, not '" + count + "'");
    }
  }

  private static Microtasks microtasks(String mode) throws UsageException {
    return switch (mode) {
      case "per-callback" -> Microtasks.PER_CALLBACK;
      case "per-phase" -> Microtasks.PER_PHASE;
      default ->
          throw new UsageException(
              "--microtasks must be per-callback or per-phase, not '" + mode + "'");
    };
  }
}
