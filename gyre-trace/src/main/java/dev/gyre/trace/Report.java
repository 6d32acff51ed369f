package dev.gyre.trace;

import java.util.ArrayList;
import java.util.List;

/** What a {@link Doctor} has found. Immutable; its {@code toString} is what the command prints. */
public final class Report {
  private static final int MAX_PRINTED = 10;

  private final List<Finding> findings;
  private final long dropped;
  private final List<ActiveResource> alive;

  Report(List<Finding> findings, long dropped, List<ActiveResource> alive) {
    this.findings = List.copyOf(findings);
    this.dropped = dropped;
    this.alive = alive;
  }

  /** Worst first, with repeats merged. Only the worst hundred of the watchdog's are kept. */
  public List<Finding> findings() {
    return findings;
  }

  /** What kept the loop alive when it was last {@linkplain Doctor#expectEnd expected to end}. */
  public List<ActiveResource> keptAliveBy() {
    return alive;
  }

  /** With no findings, one line. */
  @Override
  public String toString() {
    if (findings.isEmpty()) {
      return "gyre doctor: all clear"
          + (alive.isEmpty() ? "" : "; kept alive by " + String.join(" ", aliveLines(1)));
    }
    long all = findings.size() + dropped;
    List<String> parts = new ArrayList<>();
    parts.add("gyre doctor: " + (all == 1 ? "1 finding" : all + " findings, worst first"));
    for (int i = 0; i < Math.min(findings.size(), MAX_PRINTED); i++) {
      parts.add((i + 1) + ". " + findings.get(i));
    }
    if (all > MAX_PRINTED) {
      parts.add("and " + (all - MAX_PRINTED) + " milder ones");
    }
    if (!alive.isEmpty()) {
      parts.add("Kept alive by:\n   " + String.join("\n   ", aliveLines(MAX_PRINTED)));
    }
    return String.join("\n\n", parts);
  }

  private List<String> aliveLines(int most) {
    return Wording.merged(alive.stream().map(each -> Wording.plain(each.toString())), most);
  }
}
