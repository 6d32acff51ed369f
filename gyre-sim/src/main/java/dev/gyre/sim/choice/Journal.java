package dev.gyre.sim.choice;

import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.observe.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run did, for a search to learn from. Keeping it does not change the run. */
public final class Journal {
  /** How much is kept. */
  public enum Detail {
    NONE,
    /** A hash of the order, and the operations that could have stalled. */
    ORDER,
    /** Also each decision and each step, with the program's lines. */
    ALL
  }

  /** An operation that a seed can stall, and the kind that it is of. */
  public record Stallable(long key, long family) {}

  /** Knows the program's lines on one loop. */
  public interface Lines {
    @Nullable Site running();

    @Nullable Site originOf(PoolJob job);

    @Nullable String textOf(Site site);
  }

  private static final int MAX_STALLABLE = 4096;
  private static final int MAX_DECISIONS = 200_000;
  private static final int MAX_STEPS = 200_000;
  private static final int MAX_TOUCHES = 64;

  public final Detail detail;
  public final List<Stallable> stallable = new ArrayList<>();
  public final List<Decision> decisions = new ArrayList<>();
  public final List<Step> steps = new ArrayList<>();

  private final List<Lines> loops = new ArrayList<>();
  private @Nullable Lines lines;
  private @Nullable Step step;
  private long order;

  public Journal(Detail detail) {
    this.detail = detail;
  }

  public long order() {
    return order;
  }

  public void add(Lines loop) {
    loops.add(loop);
    lines = loop;
  }

  public Optional<String> textOf(Site site) {
    return loops.stream()
        .map(loop -> loop.textOf(site))
        .filter(Objects::nonNull)
        .findFirst()
        .or(site::javaText)
        .map(String::strip);
  }

  /** What follows, until the next call, is part of this step. */
  public void begin(
      Lines loop,
      long nanos,
      long identity,
      boolean isJob,
      Supplier<String> what,
      @Nullable Site origin) {
    order = Dice.mix(order, identity);
    lines = loop;
    if (detail == Detail.ALL) {
      step =
          steps.size() < MAX_STEPS
              ? new Step(loops.indexOf(loop), nanos, identity, isJob, what.get(), origin)
              : null;
      if (step != null) {
        steps.add(step);
      }
    }
  }

  /** What follows is outside any callback. */
  public void end() {
    step = null;
  }

  /** The program's line that is running, or else the last that was. */
  public @Nullable Site here() {
    Site running = running();
    return running != null || step == null ? running : step.latest;
  }

  public @Nullable Site running() {
    return lines == null ? null : lines.running();
  }

  /** The step has come to a line of the program: a callback's, or an await's that goes on. */
  public void entered(Site site, boolean resumes) {
    if (step != null) {
      step.latest = site;
      if (step.entered == null || (resumes && !step.hasResumed)) {
        step.entered = site;
      }
      step.hasResumed |= resumes;
    }
  }

  public void touched(String call, String path, boolean writes) {
    if (step != null && step.touches.size() < MAX_TOUCHES) {
      step.touches.add(new Step.Touch(call, path, writes, here()));
    }
  }

  void couldStall(long key, long family) {
    if (detail != Detail.NONE && stallable.size() < MAX_STALLABLE) {
      stallable.add(new Stallable(key, family));
    }
  }

  /** Past the limit only stalls and faults are kept, as they are the likely causes. */
  void decided(long key, Choice choice, long usual, long value, Object subject) {
    boolean isSmall = choice != Choice.FAULT && value < Stalls.SHORTEST_NANOS;
    if (detail != Detail.ALL || decisions.size() >= (isSmall ? MAX_DECISIONS : 2 * MAX_DECISIONS)) {
      return;
    }
    Site site = step == null ? null : step.latest;
    if (subject instanceof PoolJob job) {
      site =
          loops.stream()
              .map(loop -> loop.originOf(job))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    String name = subject instanceof PoolJob ? "'" + subject + "'" : subject.toString();
    decisions.add(new Decision(key, choice, usual, value, name, site));
  }
}
