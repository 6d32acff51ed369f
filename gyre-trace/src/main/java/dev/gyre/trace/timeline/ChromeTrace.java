package dev.gyre.trace.timeline;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.observe.Site;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes Chrome's trace event format. Slices are pairs of begin and end events, whose order settles
 * the nesting and the ends of arrows even where a virtual clock gives them all the same time.
 */
final class ChromeTrace {
  private static final int LOOP_TRACK = 1;
  private static final int FIRST_POOL_TRACK = 2;

  private final Contents contents;
  private final Recording recording;
  private final Writer out;
  private final Set<Long> kept;
  private final Map<Long, List<Span>> scheduledBy = new HashMap<>();
  private final Map<Integer, Deque<Span>> openByTrack =
      new TreeMap<>(Map.of(LOOP_TRACK, new ArrayDeque<>()));
  private String separator = "\n";

  ChromeTrace(Contents contents, Writer out) {
    this.contents = contents;
    this.out = out;
    recording = contents.recording();
    kept = recording.spans.stream().map(Span::id).collect(Collectors.toSet());
  }

  void write() throws IOException {
    for (Span span : recording.spans) {
      openByTrack.computeIfAbsent(trackOf(span), _ -> new ArrayDeque<>());
      Origin origin = span.origin();
      if (origin != null) {
        scheduledBy.computeIfAbsent(origin.by(), _ -> new ArrayList<>()).add(span);
      }
    }
    out.write("{\"displayTimeUnit\":\"ns\",\"otherData\":");
    out.write(Json.of(Map.of("droppedEvents", recording.dropped, "maxEvents", recording.limit)));
    out.write(",\"traceEvents\":[");
    writeTrackNames();
    writeSlices();
    writeNotices();
    out.write("\n]}\n");
  }

  private static int trackOf(Span span) {
    return FIRST_POOL_TRACK + span.place().thread();
  }

  private void writeTrackNames() throws IOException {
    event("M", LOOP_TRACK, 0, Map.of("name", "process_name", "args", Map.of("name", "Gyre")));
    for (int track : openByTrack.keySet()) {
      String name = track == LOOP_TRACK ? "Event loop" : "Pool thread " + (track - LOOP_TRACK);
      event("M", track, 0, Map.of("name", "thread_name", "args", Map.of("name", name)));
    }
  }

  /** All tracks in one order, because Perfetto must meet an arrow's tail before its head. */
  private void writeSlices() throws IOException {
    for (Span span : recording.spans) {
      Deque<Span> open = requireNonNull(openByTrack.get(trackOf(span)));
      endDownTo(span.place().depth(), open);
      open.push(span);
      begin(span, trackOf(span));
    }
    for (Deque<Span> open : openByTrack.values()) {
      endDownTo(0, open);
    }
  }

  private void endDownTo(int depth, Deque<Span> open) throws IOException {
    while (!open.isEmpty() && open.element().place().depth() >= depth) {
      Span ended = open.pop();
      event("E", trackOf(ended), recording.endOf(ended), Map.of());
    }
  }

  private void begin(Span span, int track) throws IOException {
    Site site = span.site();
    String name =
        span.name()
            + (site == null ? "" : " " + Contents.relative(site.toString()))
            + (span.isRunning() ? " (still running)" : "");
    event(
        "B",
        track,
        span.start(),
        Map.of("name", name, "cat", span.kind().key(), "args", arguments(span)));
    Origin origin = span.origin();
    if (origin != null && kept.contains(origin.by())) {
      event(
          "f",
          track,
          span.start(),
          Map.of("name", "scheduled", "cat", "flow", "id", span.id(), "bp", "e"));
    }
    for (Span next : scheduledBy.getOrDefault(span.id(), List.of())) {
      event("s", track, span.start(), Map.of("name", "scheduled", "cat", "flow", "id", next.id()));
    }
  }

  private static Map<String, Object> arguments(Span span) {
    Map<String, Object> arguments = new HashMap<>();
    if (span.kind() == SpanKind.ITERATION) {
      arguments.put("iteration", span.place().iteration());
    }
    if (span.due() != Span.NONE) {
      arguments.put("due_us", micros(span.due()));
    }
    Origin origin = span.origin();
    if (origin != null) {
      arguments.put("scheduled_us", micros(origin.at()));
    }
    Site site = span.site();
    if (site != null && !site.function().isEmpty()) {
      arguments.put("scheduled_in", site.function());
    }
    return arguments;
  }

  /** Instant events across all tracks, because viewers do not show {@code otherData}. */
  private void writeNotices() throws IOException {
    if (recording.dropped > 0) {
      String name = recording.dropped + " earlier events were dropped";
      long first = recording.spans.getFirst().start();
      event("i", LOOP_TRACK, first, Map.of("name", name, "cat", "dropped", "s", "g"));
    }
    for (Mark mark : contents.marks()) {
      Map<String, String> arguments =
          Map.of("source", Contents.relative(mark.source()), "remedy", mark.remedy());
      event(
          "i",
          LOOP_TRACK,
          mark.end(),
          Map.of("name", mark.summary(), "cat", "finding", "s", "g", "args", arguments));
    }
  }

  private void event(String type, int track, long time, Map<String, Object> rest)
      throws IOException {
    Map<String, Object> event = new HashMap<>(rest);
    event.putAll(Map.of("ph", type, "pid", 1, "tid", track, "ts", micros(time)));
    out.write(separator);
    out.write(Json.of(event));
    separator = ",\n";
  }

  private static BigDecimal micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }
}
