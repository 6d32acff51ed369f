package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import dev.gyre.sim.Simulation;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs a program under many seeds in one JVM, and reports each distinct outcome. */
final class Exploration {
  /** A program that prints random numbers has as many outcomes as seeds. */
  private static final int MAX_OUTCOMES = 100;

  private static final int PROGRESS_REPORTS = 10;

  private record Outcome(int exitCode, Capture.Summary stdout, Capture.Summary stderr) {}

  private record Tally(long firstSeed, int count) {}

  private final Simulating settings;
  private final Command.Run command;
  private final Launch launch;

  private final Map<Outcome, Tally> outcomes = new LinkedHashMap<>();
  private int unlisted;

  Exploration(Simulating settings, Command.Run command, Launch launch) {
    this.settings = settings;
    this.command = command;
    this.launch = launch;
  }

  /** Returns 0 if every seed gave the same, successful outcome. */
  int run(long firstSeed, int seeds) throws UsageException {
    int between = Math.ceilDiv(seeds, PROGRESS_REPORTS);
    for (int done = 1; done <= seeds; done++) {
      long seed = firstSeed + done - 1;
      count(outcomeOf(seed), seed);
      if (done % between == 0 || done == seeds) {
        System.err.printf(
            "gyre: %d of %d seeds, %s%n", done, seeds, plural(outcomes.size(), "outcome"));
      }
    }
    report(new PrintStream(launch.stdout(), true, UTF_8), seeds);
    return outcomes.size() == 1 && outcomes.keySet().iterator().next().exitCode == 0 ? 0 : 1;
  }

  private Outcome outcomeOf(long seed) throws UsageException {
    Capture stdout = new Capture();
    Capture stderr = new Capture();
    Launch captured = launch.writingTo(stdout, stderr);
    try (Simulation simulation = settings.create(seed);
        NodeProcess program =
            Simulating.start(simulation, command, captured, InputStream.nullInputStream())) {
      int exitCode = Simulating.finish(program, captured);
      return new Outcome(exitCode, stdout.summary(), stderr.summary());
    }
  }

  private void count(Outcome outcome, long seed) {
    if (outcomes.size() < MAX_OUTCOMES || outcomes.containsKey(outcome)) {
      outcomes.merge(
          outcome, new Tally(seed, 1), (sum, _) -> new Tally(sum.firstSeed, sum.count + 1));
    } else {
      unlisted++;
    }
  }

  private void report(PrintStream out, int seeds) {
    out.printf("%s in %s%n", plural(outcomes.size(), "outcome"), plural(seeds, "seed"));
    outcomes.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> -entry.getValue().count))
        .forEach(entry -> print(out, entry.getKey(), entry.getValue()));
    if (unlisted > 0) {
      out.printf(
          "%nOnly the first %d are listed. %s gave others.%n",
          MAX_OUTCOMES, plural(unlisted, "seed"));
    }
  }

  private static void print(PrintStream out, Outcome outcome, Tally tally) {
    out.printf(
        "%n%s, exit code %d, as with --simulate=%d%n",
        plural(tally.count, "time"), outcome.exitCode, tally.firstSeed);
    outcome.stdout.shown().lines().forEach(line -> out.println("  | " + line));
    outcome.stderr.shown().lines().forEach(line -> out.println("  ! " + line));
  }

  private static String plural(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
