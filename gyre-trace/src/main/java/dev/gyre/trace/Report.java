package dev.gyre.trace;

import java.util.ArrayList;
import java.util.List;

/** What a {@link Doctor} has found. Immutable; its {@code toString} is what the command prints. */
public final class Report {
  private static final int MAX_PRINTED = 10;

  private final List<Finding> findings;
  private final long dropped;
  private final List<ActiveResource> alive;
  private final List<ActiveResource> suspended;

  Report(
      List<Finding> findings,
      long dropped,
      List<ActiveResource> alive,
      List<ActiveResource> suspended) {
    this.suspended = suspended;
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

  /** The async functions that had not ended then, or when the loop was closed. */
  public List<ActiveResource> stillSuspended() {
    return suspended;
  }

  /** With no findings and nothing suspended, one line. */
  @Override
  public String toString() {
    return suspended.isEmpty()
        ? findingsInWords()
        : findingsInWords()
            + "\n\nStill suspended:\n   "
            + String.join("\n   ", lines(suspended, MAX_PRINTED));
  }

  private String findingsInWords() {
    if (findings.isEmpty()) {
      return "gyre doctor: all clear"
          + (alive.isEmpty() ? "" : "; kept alive by " + String.join(" ", lines(alive, 1)));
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
      parts.add("Kept alive by:\n   " + String.join("\n   ", lines(alive, MAX_PRINTED)));
    }
    return String.join("\n\n", parts);
  }

  private static List<String> lines(List<ActiveResource> resources, int most) {
    return Wording.merged(resources.stream().map(each -> Wording.plain(each.toString())), most);
  }
}
