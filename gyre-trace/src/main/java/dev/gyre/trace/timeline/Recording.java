package dev.gyre.trace.timeline;

import java.util.List;

/** What a {@link Recorder} held at one moment. */
public final class Recording {
  /** In the order of starting. */
  final List<Span> spans;

  final long end;
  final long dropped;
  final int limit;

  Recording(List<Span> spans, long end, long dropped, int limit) {
    this.spans = spans;
    this.end = end;
    this.dropped = dropped;
    this.limit = limit;
  }

  long endOf(Span span) {
    return span.isRunning() ? end : span.end();
  }
}
