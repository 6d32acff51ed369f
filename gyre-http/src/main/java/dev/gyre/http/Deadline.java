package dev.gyre.http;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A time limit that moves with every request. Moving it later only stores a number: its timer stays
 * where it is, and is set again when it fires too early. It does not keep the loop alive.
 */
final class Deadline {
  private final EventLoop loop;
  private final Backend clock;
  private final Runnable onExpiry;
  private @Nullable Timeout timer;
  private boolean isSet;
  private long due;
  private long timerDue;

  Deadline(EventLoop loop, Runnable onExpiry) {
    this.loop = loop;
    this.clock = LoopDoor.forHandles(loop).backend();
    this.onExpiry = onExpiry;
  }

  /** Read afresh: after a slow handler the loop's cached time would cut a limit short. */
  long now() {
    return clock.nanoTime();
  }

  void set(long since, Duration limit) {
    isSet = true;
    due = since + limit.toNanos();
    if (timer == null || due - timerDue < 0) {
      arm();
    }
  }

  void suspend() {
    isSet = false;
  }

  /** As {@link #suspend}, and frees the timer. */
  void clear() {
    isSet = false;
    clearTimer();
  }

  private void arm() {
    clearTimer();
    timerDue = due;
    long millis = Math.min(Math.ceilDiv(due - now(), 1_000_000), Integer.MAX_VALUE);
    timer = loop.setTimeout(this::fire, millis).unref();
  }

  private void fire() {
    timer = null;
    if (isSet && due - now() > 0) {
      arm();
    } else if (isSet) {
      isSet = false;
      onExpiry.run();
    }
  }

  private void clearTimer() {
    if (timer != null) {
      timer.clear();
      timer = null;
    }
  }
}
