package dev.gyre.loop.observe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way to look inside one loop. For the loop's thread, unless stated. */
public interface Inspection {
  /** If the loop is running, {@code observer} hears {@link LoopObserver#runStarted} at once. */
  void attach(LoopObserver observer);

  /** Safe from any thread, though from another a few more events may follow. */
  void detach(LoopObserver observer);

  boolean isObserved();

  /** The back end's clock, which may be simulated. Safe from any thread. */
  long nanoTime();

  /** How long the loop has waited in poll since it was created. Safe from any thread. */
  long idleNanos();

  PollCounts pollCounts();

  /** The thread that has the turn: the loop's, or an async function's. Safe from any thread. */
  Thread turnHolder();

  int openHandles();

  /** What keeps the loop alive: requests, handles, timeouts, then immediates, each oldest first. */
  List<Hold> holds();

  /** The program's line that is running: the guest's if there is one, or else Java's. */
  @Nullable Site site();

  /** The frames of a Java callback or job, innermost first, as sites. Safe from any thread. */
  List<Site> sitesOf(List<StackTraceElement> frames);

  /** The async functions that await or wait for a lock, oldest first. They keep nothing alive. */
  List<Hold> suspended();

  /** Safe from any thread. */
  String loopName();

  /** Runs {@code handler} now. It, and all that it schedules, is serving {@code request}. */
  void serve(String request, Runnable handler);

  /** What the running callback is serving. Safe from any thread, while that callback lasts. */
  @Nullable String serving();

  /** Tells observers of a signal that a handle will deliver. Safe from any thread. */
  void announceSignal(String name);

  /** Safe from any thread. */
  @Nullable GuestStack guest();

  void setGuest(@Nullable GuestStack guest);
}
