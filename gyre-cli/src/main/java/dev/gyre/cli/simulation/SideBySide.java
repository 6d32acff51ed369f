package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.sim.choice.Step;
import dev.gyre.sim.search.Race;
import dev.gyre.sim.search.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page with the two runs of a race in columns, around the step at which they part. */
final class SideBySide {
  private static final int BEFORE = 5;
  private static final int AFTER = 60;
  private static final Pattern PLACE = Pattern.compile("\\{\\{(\\w+)}}");

  private SideBySide() {}

  static void write(Path file, Race race, String goodCommand, String badCommand) {
    Map<String, String> parts =
        Map.of(
            "report", escaped(Report.of(race)),
            "good", escaped(goodCommand),
            "bad", escaped(badCommand),
            "rows", rows(race));
    try (InputStream template = requireNonNull(SideBySide.class.getResourceAsStream("race.html"))) {
      Matcher places = PLACE.matcher(new String(template.readAllBytes(), UTF_8));
      Files.writeString(
          file,
          places.replaceAll(
              place -> Matcher.quoteReplacement(requireNonNull(parts.get(place.group(1))))));
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot write " + file + ": " + failure, failure);
    }
  }

  private static String rows(Race race) {
    List<Step> good = race.good().journal().steps;
    List<Step> bad = race.bad().journal().steps;
    List<Step> racing =
        Stream.concat(race.pair().stream(), race.consequence().stream())
            .flatMap(pair -> Stream.of(pair.first().step(), pair.second().step()))
            .toList();
    int parting = race.partingAt();
    int end = Math.min(parting + AFTER, Math.max(good.size(), bad.size()));
    StringBuilder rows = new StringBuilder();
    for (int at = Math.max(0, parting - BEFORE); at < end; at++) {
      rows.append(
          at == parting
              ? "<tr class=\"parting\"><th colspan=\"2\">Here they part</th></tr>\n"
              : "");
      rows.append(at < parting ? "<tr class=\"shared\">" : "<tr>");
      rows.append(cell(race, good, at, racing))
          .append(cell(race, bad, at, racing))
          .append("</tr>\n");
    }
    return rows.toString();
  }

  private static String cell(Race race, List<Step> run, int at, List<Step> racing) {
    if (at >= run.size()) {
      return "<td></td>";
    }
    Step step = run.get(at);
    boolean races =
        racing.stream()
            .anyMatch(
                one ->
                    run.stream()
                        .skip(race.partingAt())
                        .filter(other -> other.likeness(0).equals(one.likeness(0)))
                        .findFirst()
                        .filter(step::equals)
                        .isPresent());
    return String.format(
        Locale.ROOT,
        "<td%s><time>%.3f ms</time> %s<code>%s</code></td>",
        races ? " class=\"racing\"" : "",
        step.nanos / 1e6,
        escaped(Report.brief(step.what)),
        escaped(Report.lineOf(race, step)));
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
