package dev.gyre.http.h2;

/**
 * How much a peer may send that costs work and moves no message: pings, settings, resets, empty
 * frames. It gets a burst and a slow refill, so a flood ends after a thousand frames.
 */
final class Allowance {
  private static final int BURST = 1000;
  private static final long NANOS_PER_FRAME = 10_000_000;

  private long left = BURST;
  private long refilledAt;

  /** Frames that follow from useful work, such as the window updates for the data that was sent. */
  private long expected;

  Allowance(long now) {
    refilledAt = now;
  }

  void refill(long now) {
    long frames = (now - refilledAt) / NANOS_PER_FRAME;
    refilledAt += frames * NANOS_PER_FRAME;
    left = Math.min(BURST, left + frames);
  }

  /** A peer that lets most streams finish may cancel the others at any rate. */
  void streamCompleted() {
    left = Math.min(BURST, left + 1);
  }

  void expect(int frames) {
    expected += frames;
  }

  void spendUnlessExpected(String onWhat) {
    if (expected > 0) {
      expected--;
    } else {
      spend(onWhat);
    }
  }

  void spend(String onWhat) {
    if (--left < 0) {
      throw new Violation(Code.ENHANCE_YOUR_CALM, "The peer sent a flood of " + onWhat);
    }
  }
}
