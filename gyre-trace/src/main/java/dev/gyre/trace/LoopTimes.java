package dev.gyre.trace;

import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.Phase;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/**
 * Accounts for a loop's time. It reads the clock on both sides of each poll, and as a phase with
 * callbacks begins. The lock is contended only by a snapshot.
 */
@SuppressWarnings("EnumOrdinal") // Phases index an array, so that charging one allocates nothing.
final class LoopTimes {
  record Reading(
      Distribution iterations,
      Distribution delays,
      Map<LoopPhase, Duration> phases,
      Duration idle,
      int openHandles) {}

  /** Delay is worked out for imaginary events this far apart, so no timer has to wake the loop. */
  private static final long PROBE_NANOS = 1_000_000;

  // The accounts that time is charged to are the phases, and these.
  private static final int IDLE = Phase.values().length;
  private static final int AT_REST = IDLE + 1;

  private final Inspection loop;
  private final Histogram iterations = Distribution.newHistogram();
  private final Histogram delays = Distribution.newHistogram();
  private final long[] spent = new long[AT_REST + 1];
  private int account = AT_REST;
  private long since;
  private long activeSince;
  private long nextProbe;
  private int openHandles;

  LoopTimes(Inspection loop) {
    this.loop = loop;
    since = loop.nanoTime();
    openHandles = loop.openHandles();
  }

  synchronized Reading read() {
    long[] now = spent.clone();
    now[account] += loop.nanoTime() - since;
    return new Reading(
        new Distribution(iterations),
        new Distribution(delays),
        Arrays.stream(Phase.values())
            .collect(
                Collectors.toMap(LoopPhase::of, phase -> Duration.ofNanos(now[phase.ordinal()]))),
        Duration.ofNanos(now[IDLE]),
        openHandles);
  }

  synchronized void reset() {
    chargeTo(account);
    Arrays.fill(spent, 0);
    iterations.reset();
    delays.reset();
  }

  /** The figures stand still from now on. */
  synchronized void stop() {
    chargeTo(AT_REST);
  }

  synchronized void runStarted() {
    chargeTo(Phase.MAIN.ordinal());
    activeSince = since;
    nextProbe = since + PROBE_NANOS;
  }

  void runEnded() {
    pause(AT_REST);
  }

  void phaseStarted(Phase phase) {
    // Poll's time starts when its wait ends.
    if (phase != Phase.POLL) {
      synchronized (this) {
        chargeTo(phase.ordinal());
      }
    }
  }

  void waitStarted() {
    pause(IDLE);
  }

  synchronized void waitEnded() {
    chargeTo(Phase.POLL.ordinal());
    activeSince = since;
    if (since - nextProbe >= 0) {
      long servedAtOnce = (since - nextProbe) / PROBE_NANOS + 1;
      delays.recordValueWithCount(0, servedAtOnce);
      nextProbe += servedAtOnce * PROBE_NANOS;
    }
  }

  /** An iteration is counted from poll to poll, which is what an event has to wait for. */
  private synchronized void pause(int next) {
    chargeTo(next);
    Distribution.record(iterations, since - activeSince);
    for (; since - nextProbe >= 0; nextProbe += PROBE_NANOS) {
      Distribution.record(delays, since - nextProbe);
    }
    openHandles = loop.openHandles();
  }

  private void chargeTo(int next) {
    long now = loop.nanoTime();
    spent[account] += now - since;
    since = now;
    account = next;
  }
}
