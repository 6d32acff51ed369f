package dev.gyre.trace.timeline;

import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.Site;
import org.jspecify.annotations.Nullable;

/**
 * One event of a trace. Times are nanoseconds since the recording began.
 *
 * @param id counts from 0 in the order of starting
 * @param end {@link #NONE} while it runs
 * @param due a timer's deadline, or when a wait would time out; else {@link #NONE}
 */
record Span(
    long id,
    SpanKind kind,
    String name,
    Place place,
    long start,
    long end,
    long due,
    @Nullable Origin origin) {
  static final int NONE = -1;

  /**
   * Where a span ran.
   *
   * @param thread of the pool, or {@link #NONE} for the loop's
   * @param depth how many spans of that thread enclose it
   * @param iteration from 1, or 0 outside any
   */
  record Place(int thread, int depth, long iteration, Phase phase) {}

  Span endedAt(long time) {
    return new Span(id, kind, name, place, start, time, due, origin);
  }

  boolean isRunning() {
    return end == NONE;
  }

  @Nullable Site site() {
    return origin == null ? null : origin.site();
  }
}
