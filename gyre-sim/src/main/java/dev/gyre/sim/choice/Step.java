package dev.gyre.sim.choice;

import dev.gyre.loop.observe.Site;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A callback with its ticks and promise jobs, or the work of a pool job. */
public final class Step {
  /** A file call. */
  public record Touch(String call, String path, boolean writes, @Nullable Site site) {
    public boolean conflictsWith(Touch other) {
      return (writes || other.writes) && (covers(other) || other.covers(this));
    }

    private boolean covers(Touch other) {
      String own = inAnyRun(path);
      String others = inAnyRun(other.path);
      return own.equals(others)
          || (call.equals("opendir") && others.startsWith(own + File.separator));
    }
  }

  /** What a step is known by in a run that has numbered things otherwise. */
  public record Likeness(String what, @Nullable Site origin, int repeat) {}

  /** Each run of a JUnit test has another temporary folder, named with a long number. */
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d{12,}");

  public final long nanos;

  /** The same in two runs for as long as they have gone alike. */
  public final long identity;

  public final String what;
  public final boolean isJob;
  public final List<Touch> touches = new ArrayList<>();

  /** The line that scheduled it, and the first of the program's that it ran. */
  final @Nullable Site origin;

  private final long loop;

  @Nullable Site entered;
  boolean hasResumed;

  /** What is scheduled from inside a library is put down to this line. */
  @Nullable Site latest;

  Step(long loop, long nanos, long identity, boolean isJob, String what, @Nullable Site origin) {
    this.loop = loop;
    this.isJob = isJob;
    this.nanos = nanos;
    this.identity = identity;
    this.what = what;
    this.origin = origin;
    latest = origin;
  }

  public boolean ranTheProgram() {
    return entered != null;
  }

  public @Nullable Site site() {
    return entered != null ? entered : origin;
  }

  /** Whether both ran the program's code on one loop, and so may have used the same variables. */
  public boolean sharesCodeWith(Step other) {
    return ranTheProgram() && other.ranTheProgram() && loop == other.loop;
  }

  /** {@code repeat} counts the steps before it that were like it. */
  public Likeness likeness(int repeat) {
    return new Likeness(inAnyRun(what), origin, repeat);
  }

  private static String inAnyRun(String text) {
    return LONG_NUMBER.matcher(text).replaceAll("#");
  }
}
