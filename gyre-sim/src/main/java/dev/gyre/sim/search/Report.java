package dev.gyre.sim.search;

import dev.gyre.loop.observe.Site;
import dev.gyre.sim.choice.Decision;
import dev.gyre.sim.choice.Step;
import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A {@link Race} in words. */
public final class Report {
  private static final int MAX_CAUSES = 8;
  private static final int MAX_LINE = 160;
  private static final String HERE = Path.of("").toAbsolutePath() + File.separator;

  private Report() {}

  /** It ends with a line break. */
  public static String of(Race race) {
    StringBuilder text = new StringBuilder();
    race.pair()
        .ifPresentOrElse(
            pair ->
                text.append(
                        "The race is between these two. It goes wrong when they come in this order:\n\n")
                    .append(party(race, 1, pair.first()))
                    .append(party(race, 2, pair.second())),
            () ->
                text.append(
                    "The good run and the bad one have their callbacks in the same order.\n"));
    race.consequence()
        .ifPresent(
            pair ->
                text.append("\nThese two then change places too:\n\n")
                    .append(party(race, 1, pair.first()))
                    .append(party(race, 2, pair.second())));
    text.append(
        race.isUsuallyBad()
            ? "\nThat is the usual way. It goes right only if:\n"
            : "\nAll that it takes is that:\n");
    for (Decision cause : race.causes().stream().limit(MAX_CAUSES).toList()) {
      text.append("  - ").append(brief(cause.inWords()));
      text.append(cause.site() == null ? "" : " (" + place(cause.site()) + ")").append('\n');
    }
    if (race.causes().size() > MAX_CAUSES) {
      text.append("  - and ")
          .append(race.causes().size() - MAX_CAUSES)
          .append(" more choices fall as they did\n");
    }
    return text.toString();
  }

  /** The place and the text of its line, or nothing. */
  public static String lineOf(Race race, Step step) {
    return lineAt(race, step.site());
  }

  private static String place(Site site) {
    return brief(site.toString().replaceFirst("^file://", ""));
  }

  /** Without the working directory, and on one line. */
  public static String brief(String words) {
    String plain =
        (HERE.length() > 2 ? words.replace(HERE, "") : words).replaceAll("\\p{Cntrl}", " ");
    return plain.length() > 2 * MAX_LINE ? plain.substring(0, 2 * MAX_LINE) + "..." : plain;
  }

  private static String lineAt(Race race, @Nullable Site site) {
    if (site == null) {
      return "";
    }
    String line =
        race.bad().journal().textOf(site).or(() -> race.good().journal().textOf(site)).orElse("");
    return (place(site)
            + "  "
            + (line.length() > MAX_LINE ? line.substring(0, MAX_LINE) + "..." : line))
        .strip();
  }

  private static String party(Race race, int number, Race.Party party) {
    String line = party.site() == null ? "" : "     " + lineAt(race, party.site()) + "\n";
    return "  " + number + ". " + brief(party.what()) + "\n" + line;
  }
}
