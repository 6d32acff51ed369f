package dev.gyre.trace.timeline;

import dev.gyre.loop.observe.Site;
import java.io.File;
import java.util.List;
import java.util.function.Function;

/**
 * All that goes into a file.
 *
 * @param isWatched whether a watchdog ran, so that no marks means no faults
 * @param sourceText gives a site's line, or an empty string
 */
public record Contents(
    Recording recording, List<Mark> marks, boolean isWatched, Function<Site, String> sourceText) {
  /** Files are named from the working directory, so that a trace reads the same anywhere. */
  static String relative(String text) {
    String directory = System.getProperty("user.dir") + File.separator;
    int at = text.indexOf(directory);
    boolean startsPath = at == 0 || (at > 0 && " (".indexOf(text.charAt(at - 1)) >= 0);
    return startsPath ? text.substring(0, at) + text.substring(at + directory.length()) : text;
  }
}
