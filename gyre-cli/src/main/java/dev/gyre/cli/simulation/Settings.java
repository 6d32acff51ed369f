package dev.gyre.cli.simulation;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.Host;
import dev.gyre.sim.Loopback;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.choice.Plan;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the command's options say about simulating. Each setter throws IllegalArgumentException for
 * a bad value.
 */
public final class Settings {
  /** The options that take a value, besides --simulate. */
  public static final Set<String> OPTIONS =
      Set.of(
          "--explore",
          "--judge",
          "--max-steps",
          "--max-stall",
          "--latency",
          "--work-time",
          "--resets",
          "--partition",
          "--disk-errors");

  /** Those that belong to a search, and not to the command that replays one of its runs. */
  public static final Set<String> OF_A_SEARCH =
      Set.of("--simulate", "--explore", "--judge", "--trace");

  final Simulation.Builder builder = Simulation.builder();
  final List<BiConsumer<Host, EventLoop>> faults = new ArrayList<>();

  /** Null to have one chosen. */
  @Nullable Plan plan;

  /** How many to explore, or 0 for one ordinary run. */
  int seeds;

  boolean judgesOutput = true;

  private final Set<String> given = new LinkedHashSet<>();

  public void simulate(@Nullable String run) {
    given.add("--simulate");
    plan = run == null ? null : Plan.parse(run);
  }

  public void set(String option, String value) {
    given.add(option);
    switch (option) {
      case "--explore" -> seeds = (int) positive(value, Integer.MAX_VALUE);
      case "--max-steps" -> builder.stepLimit(positive(value, Long.MAX_VALUE));
      case "--judge" -> {
        require(value.equals("output") || value.equals("exit-code"), "output or exit-code", value);
        judgesOutput = value.equals("output");
      }
      case "--max-stall" -> {
        require(value.matches("\\d{1,9}"), "a number of milliseconds", value);
        builder.longestStall(Disturbances.millis(value));
      }
      case "--latency" -> fault("latency", span(value));
      case "--work-time" -> fault("workTime", span(value));
      case "--resets" -> fault("resets", List.of(value));
      case "--partition" -> partition(value);
      default -> {
        List<String> parts = List.of(value.split(":", 3));
        require(parts.size() > 1, "CALL:CODE or CALL:CODE:PROBABILITY", value);
        fault(
            "failDisk",
            List.of(parts.get(0), parts.get(1), parts.size() > 2 ? parts.get(2) : "1", "/"));
      }
    }
  }

  public boolean isWanted() {
    return given.contains("--simulate") || explores();
  }

  public boolean explores() {
    return seeds > 0;
  }

  /** What is wrong with the options as a whole, if anything. */
  public Optional<String> mistake() {
    if (!isWanted()) {
      return given.stream().findFirst().map(option -> option + " needs --simulate or --explore");
    } else if (!explores() && given.contains("--judge")) {
      return Optional.of("--judge needs --explore");
    } else if (explores() && plan != null && plan.choices() != null) {
      return Optional.of(
          "--explore starts from a seed, not from a run that has been narrowed down");
    }
    return Optional.empty();
  }

  /** It is tried out at once, so that a bad value is refused before the program runs. */
  private void fault(String how, List<String> values) {
    try (Simulation trial = Simulation.create(0)) {
      Disturbances.apply(trial.host("main"), how, values);
    } catch (IllegalArgumentException refused) {
      throw new IllegalArgumentException("is refused. " + refused.getMessage(), refused);
    }
    faults.add((host, _) -> Disturbances.apply(host, how, values));
  }

  private void partition(String value) {
    require(value.matches("\\d{1,9}-\\d{1,9}"), "FROM-TO, in milliseconds", value);
    long from = Long.parseLong(span(value).getFirst());
    long to = Long.parseLong(span(value).getLast());
    require(from < to, "FROM-TO, with the earlier time first", value);
    faults.add(
        (host, loop) -> {
          Runnable cut = () -> host.loopback().partition(Loopback.EVERY_PORT);
          if (from == 0) {
            cut.run();
          } else {
            loop.setTimeout(cut, from).unref();
          }
          loop.setTimeout(() -> host.loopback().heal(Loopback.EVERY_PORT), to).unref();
        });
  }

  private static List<String> span(String value) {
    require(value.matches("[\\d.]+(-[\\d.]+)?"), "MS or LEAST-MOST, in milliseconds", value);
    return List.of(value.split("-", -1));
  }

  private static long positive(String text, long most) {
    require(
        text.matches("\\d{1,18}") && Long.parseLong(text) >= 1 && Long.parseLong(text) <= most,
        "a positive whole number",
        text);
    return Long.parseLong(text);
  }

  private static void require(boolean holds, String wanted, String value) {
    if (!holds) {
      throw new IllegalArgumentException("must be " + wanted + ", not '" + value + "'");
    }
  }
}
