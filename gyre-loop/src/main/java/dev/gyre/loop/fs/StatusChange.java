package dev.gyre.loop.fs;

import dev.gyre.loop.SystemException;
import java.util.Optional;

/** What {@link AsyncFiles#poll} reports: two looks at a path that differ. */
public final class StatusChange {
  private final StatusPoll.Look before;
  private final StatusPoll.Look after;

  StatusChange(StatusPoll.Look before, StatusPoll.Look after) {
    this.before = before;
    this.after = after;
  }

  /** Empty if stat failed then, as it does for a file that does not exist. */
  public Optional<FileStatus> previous() {
    return Optional.ofNullable(before.status());
  }

  /** Empty if stat fails now. */
  public Optional<FileStatus> current() {
    return Optional.ofNullable(after.status());
  }

  /** Why {@link #current} is empty. */
  public Optional<SystemException> failure() {
    return Optional.ofNullable(after.failure());
  }

  @Override
  public String toString() {
    return "StatusChange[" + before + " -> " + after + "]";
  }
}
