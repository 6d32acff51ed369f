package dev.gyre.trace.timeline;

import dev.gyre.loop.observe.Site;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A trace as the page's model.js reads it: a row of numbers for each span, and tables of text. */
final class PageData {
  private final Contents contents;
  private final Map<String, Integer> texts = new LinkedHashMap<>();
  private final Map<Site, Integer> sites = new LinkedHashMap<>();

  PageData(Contents contents) {
    this.contents = contents;
  }

  void write(Writer out) throws IOException {
    Recording recording = contents.recording();
    out.write("{\"rows\":[");
    String separator = "";
    for (Span span : recording.spans) {
      out.write(separator + Json.of(row(span)));
      separator = ",\n";
    }
    out.write("],\"tables\":");
    out.write(
        Json.of(
            Map.of(
                "texts", List.copyOf(texts.keySet()),
                "sites", sites.keySet().stream().map(this::describe).toList(),
                "findings", contents.marks().stream().map(PageData::describe).toList(),
                "watched", contents.isWatched(),
                "end", recording.end,
                "dropped", recording.dropped,
                "limit", recording.limit)));
    out.write("}");
  }

  private List<Number> row(Span span) {
    Span.Place place = span.place();
    long duration = span.isRunning() ? Span.NONE : span.end() - span.start();
    List<Number> row =
        new ArrayList<>(
            Arrays.<Number>asList(
                span.id(),
                indexOf(span.kind()),
                indexIn(texts, span.name()),
                place.thread(),
                place.depth(),
                place.iteration(),
                indexOf(place.phase()),
                span.start(),
                duration,
                span.due()));
    Origin origin = span.origin();
    if (origin != null) {
      Site site = origin.site();
      int siteIndex = site == null ? Span.NONE : indexIn(sites, site);
      row.addAll(
          Arrays.<Number>asList(
              indexOf(origin.link()), origin.by(), origin.at(), origin.nextId(), siteIndex));
    }
    return row;
  }

  private int indexOf(Enum<?> constant) {
    return indexIn(texts, constant.name().toLowerCase(Locale.ROOT));
  }

  private static <T> int indexIn(Map<T, Integer> table, T value) {
    return table.computeIfAbsent(value, _ -> table.size());
  }

  private Map<String, Object> describe(Site site) {
    return Map.of(
        "place", Contents.relative(site.toString()),
        "caller", site.function(),
        "text", Names.cut(contents.sourceText().apply(site)));
  }

  private static Map<String, Object> describe(Mark mark) {
    return Map.of(
        "kind", mark.kind().toLowerCase(Locale.ROOT),
        "summary", mark.summary(),
        "place", Contents.relative(mark.source()),
        "text", Names.cut(mark.sourceText()),
        "details", mark.details().stream().map(Contents::relative).map(Names::cut).toList(),
        "remedy", mark.remedy(),
        "start", mark.start(),
        "end", mark.end());
  }
}
