package dev.gyre.trace.timeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;

/** The spans that ended last, up to a limit. A span outlasts those inside it, here too. */
final class SpanLog {
  private final int limit;
  private final Queue<Span> ended = new ArrayDeque<>();
  private long dropped;

  SpanLog(int limit) {
    this.limit = limit;
  }

  void add(Span span) {
    if (ended.size() == limit) {
      ended.remove();
      dropped++;
    }
    ended.add(span);
  }

  Recording recording(Collection<Span> running, long now) {
    List<Span> spans = new ArrayList<>(ended);
    spans.addAll(running);
    spans.sort(Comparator.comparingLong(Span::id));
    return new Recording(spans, now, dropped, limit);
  }
}
