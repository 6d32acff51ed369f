package dev.gyre.trace.timeline;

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
  private String separator = "\n";

  ChromeTrace(Contents contents, Writer out) {
    this.contents = contents;
    this.out = out;
    recording = contents.recording();
    kept = recording.spans.stream().map(Span::id).collect(Collectors.toSet());
  }

  void write() throws IOException {
    Map<Integer, List<Span>> tracks = new TreeMap<>(Map.of(LOOP_TRACK, new ArrayList<>()));
    for (Span span : recording.spans) {
      tracks
          .computeIfAbsent(FIRST_POOL_TRACK + span.place().thread(), _ -> new ArrayList<>())
          .add(span);
      Origin origin = span.origin();
      if (origin != null) {
        scheduledBy.computeIfAbsent(origin.by(), _ -> new ArrayList<>()).add(span);
      }
    }
    out.write("{\"displayTimeUnit\":\"ns\",\"otherData\":");
    out.write(Json.of(Map.of("droppedEvents", recording.dropped, "maxEvents", recording.limit)));
    out.write(",\"traceEvents\":[");
    event("M", LOOP_TRACK, 0, Map.of("name", "process_name", "args", Map.of("name", "Gyre")));
    for (Map.Entry<Integer, List<Span>> track : tracks.entrySet()) {
      writeTrack(track.getKey(), track.getValue());
    }
    writeNotices();
    out.write("\n]}\n");
  }

  private void writeTrack(int track, List<Span> spans) throws IOException {
    String name = track == LOOP_TRACK ? "Event loop" : "Pool thread " + (track - LOOP_TRACK);
    event("M", track, 0, Map.of("name", "thread_name", "args", Map.of("name", name)));
    Deque<Span> open = new ArrayDeque<>();
    for (Span span : spans) {
      endDownTo(span.place().depth(), open, track);
      open.push(span);
      begin(span, track);
    }
    endDownTo(0, open, track);
  }

  private void endDownTo(int depth, Deque<Span> open, int track) throws IOException {
    while (!open.isEmpty() && open.element().place().depth() >= depth) {
      event("E", track, recording.endOf(open.pop()), Map.of());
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
