package dev.gyre.trace;

import dev.gyre.loop.observe.Inspection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that is wrong with a loop. Immutable; its {@code toString} is the whole account. */
public final class Finding {
  /** What is wrong. Later releases may add kinds. */
  public enum Kind {
    /** One callback computes for too long. */
    BUSY_CALLBACK(
        "Busy callback",
        "Split the work into slices with setImmediate, or move it off the loop's thread."),
    /** A callback waits in a synchronous call. */
    SYNCHRONOUS_CALL(
        "Synchronous call",
        "Use the asynchronous form of the call, or make it once before serving."),
    /**
     * Ticks or promise jobs keep scheduling more, so that the loop never reaches its next callback.
     */
    MICROTASK_CHAIN(
        "Endless ticks or promise jobs",
        "Schedule the next step with setImmediate, which lets timers and I/O run in between."),
    /** Work waits too long for a pool thread. */
    POOL_STARVATION(
        "Pool starvation",
        "Run fewer slow jobs at once, or enlarge the pool: UV_THREADPOOL_SIZE sizes the built-in ones."),
    /** Nothing but intervals keeps a loop alive that should end. */
    FORGOTTEN_INTERVAL(
        "Forgotten interval",
        "Clear it when its work is done, or unref() it so that it lets the program end.");

    private final String title;
    private final String remedy;

    Kind(String title, String remedy) {
      this.title = title;
      this.remedy = remedy;
    }
  }

  /**
   * The loop, which a guest's findings leave out of their text, and the pool if one is at fault.
   */
  record Place(String loop, boolean showsLoop, @Nullable String pool) {
    static Place in(Inspection loop) {
      return in(loop, null);
    }

    static Place in(Inspection loop, @Nullable String pool) {
      return new Place(loop.loopName(), loop.guest() == null, pool);
    }
  }

  private final Kind kind;
  private final String subject;
  private final @Nullable LoopPhase phase;
  private final @Nullable SourceLine source;
  private final List<String> details;
  private final Duration duration;
  private final long count;
  private final Place place;

  /** {@code subject} names the call, the request or the interval, and may be empty. */
  Finding(
      Kind kind,
      String subject,
      @Nullable LoopPhase phase,
      @Nullable SourceLine source,
      List<String> details,
      Duration duration,
      long count,
      Place place) {
    this.place = place;
    this.kind = kind;
    this.subject = subject;
    this.phase = phase;
    this.source = source;
    this.details = List.copyOf(details);
    this.duration = duration;
    this.count = count;
  }

  public Kind kind() {
    return kind;
  }

  /** The phase in which the loop was blocked, if it was. */
  public Optional<LoopPhase> phase() {
    return Optional.ofNullable(phase);
  }

  /** The {@linkplain dev.gyre.loop.EventLoop#name name} of the loop. */
  public String loop() {
    return place.loop;
  }

  /** The name of the pool that was starved, if one was. */
  public Optional<String> pool() {
    return Optional.ofNullable(place.pool);
  }

  /** The program's line that is to blame, if it is known. */
  public Optional<SourceLine> source() {
    return Optional.ofNullable(source);
  }

  /**
   * Lines for people to read: the stack of a blocked loop, or what occupies each pool thread and
   * what waits.
   */
  public List<String> details() {
    return details;
  }

  /** How long it had lasted when it was found; in a {@link Report}, the longest that it lasted. */
  public Duration duration() {
    return duration;
  }

  /** How often it happened: 1, except in a {@link Report}. */
  public long count() {
    return count;
  }

  /** What happened, in one line. */
  public String summary() {
    String time = (count > 1 ? "up to " : "") + Wording.of(duration);
    String effect =
        switch (kind) {
          case BUSY_CALLBACK, SYNCHRONOUS_CALL, MICROTASK_CHAIN ->
              "blocked the loop for " + time + phaseInWords();
          case POOL_STARVATION ->
              "work waited "
                  + time
                  + " for a thread of the pool "
                  + Wording.plain(pool().orElseThrow());
          case FORGOTTEN_INTERVAL -> "is all that keeps the program alive";
        };
    return kind.title
        + ": "
        + (subject.isEmpty() ? "" : Wording.plain(subject) + " ")
        + effect
        + (count > 1 ? " (" + count + " times)" : "");
  }

  public String remedy() {
    return kind.remedy;
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(List.of(summary()));
    if (source != null) {
      lines.add(Wording.plain(source.toString()));
      source.text().ifPresent(text -> lines.add("  | " + Wording.plain(text)));
    }
    details.forEach(line -> lines.add("  " + Wording.plain(line)));
    if (place.showsLoop) {
      lines.add("Loop: " + Wording.plain(place.loop));
    }
    lines.add("Remedy: " + remedy());
    return String.join("\n   ", lines);
  }

  /** Equal for findings that are the same fault again. */
  String identity() {
    return kind + " " + place.pool + " " + (source != null ? source : subject);
  }

  Finding with(Duration longest, long times) {
    return new Finding(kind, subject, phase, source, details, longest, times, place);
  }

  private String phaseInWords() {
    return phase == null || phase == LoopPhase.MAIN
        ? " in the main program"
        : " in the " + phase.name().toLowerCase(Locale.ROOT) + " phase";
  }
}
