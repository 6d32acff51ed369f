package dev.gyre.trace;

import dev.gyre.trace.timeline.Mark;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** When each of a doctor's findings was last seen, which places it on a trace's timeline. */
final class Sightings {
  private static final int MAX_KEPT = 1000;

  private record Period(long start, long end) {}

  private final SequencedMap<String, Period> latest = new LinkedHashMap<>();

  synchronized void add(Finding finding, long now) {
    latest.putLast(
        finding.identity(), new Period(Math.max(0, now - finding.duration().toNanos()), now));
    if (latest.size() > MAX_KEPT) {
      latest.pollFirstEntry();
    }
  }

  /** What the watchdog did not see, such as a forgotten interval, is placed at {@code end}. */
  synchronized List<Mark> marks(Report report, long end) {
    return report.findings().stream()
        .map(
            finding -> mark(finding, latest.getOrDefault(finding.identity(), new Period(end, end))))
        .toList();
  }

  private static Mark mark(Finding finding, Period period) {
    return new Mark(
        finding.kind().name(),
        finding.summary(),
        finding.source().map(SourceLine::toString).orElse(""),
        finding.source().flatMap(SourceLine::text).orElse(""),
        finding.details(),
        finding.remedy(),
        period.start(),
        period.end());
  }
}
