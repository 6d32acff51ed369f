package dev.gyre.node;

import java.util.regex.Pattern;

/** Reads an error's {@code stack} as Java's frames, so that logs and IDEs show it. */
final class StackText {
  private static final Pattern FRAME =
      Pattern.compile("(?m)^    at (?:([^(\\n]+) \\()?(.+):(\\d{1,9}):\\d+\\)?$");

  private StackText() {}

  static StackTraceElement[] frames(String stack) {
    return FRAME
        .matcher(stack)
        .results()
        .map(
            frame ->
                new StackTraceElement(
                    "<js>",
                    frame.group(1) == null ? "<anonymous>" : frame.group(1),
                    frame.group(2),
                    Integer.parseInt(frame.group(3))))
        .toArray(StackTraceElement[]::new);
  }
}
