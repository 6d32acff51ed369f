package dev.gyre.sim.choice;

import dev.gyre.loop.observe.Site;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A callback with its ticks and promise jobs, or the work of a pool job. */
public final class Step {
  /** A file call. */
  public record Touch(String call, String path, boolean writes, @Nullable Site site) {
    public boolean conflictsWith(Touch other) {
      return (writes || other.writes) && (covers(other) || other.covers(this));
    }

    private boolean covers(Touch other) {
      return path.equals(other.path)
          || (call.equals("opendir") && other.path.startsWith(path + File.separator));
    }
  }

  public final long nanos;

  /** The same in two runs for as long as they have gone alike. */
  public final long identity;

  public final String what;
  public final List<Touch> touches = new ArrayList<>();

  /** The line that scheduled it, and the first of the program's that it ran. */
  final @Nullable Site origin;

  @Nullable Site entered;
  boolean hasResumed;

  /** What is scheduled from inside a library is put down to this line. */
  @Nullable Site latest;

  Step(long nanos, long identity, String what, @Nullable Site origin) {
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

  /** Whether it is this step in a run that has numbered things otherwise. */
  public boolean isLike(Step other) {
    return what.equals(other.what) && Objects.equals(origin, other.origin);
  }
}
