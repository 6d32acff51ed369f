package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.observe.Site;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells two observers, either of which may be a pair. */
record ObserverPair(LoopObserver first, LoopObserver second) implements LoopObserver {
  @Override
  public Interest interestIn(CallbackKind kind) {
    Interest one = first.interestIn(kind);
    Interest other = second.interestIn(kind);
    return one.compareTo(other) >= 0 ? one : other;
  }

  @Override
  public void runStarted() {
    first.runStarted();
    second.runStarted();
  }

  @Override
  public void runEnded() {
    first.runEnded();
    second.runEnded();
  }

  @Override
  public void iterationStarted() {
    first.iterationStarted();
    second.iterationStarted();
  }

  @Override
  public void phaseStarted(Phase phase) {
    first.phaseStarted(phase);
    second.phaseStarted(phase);
  }

  @Override
  public void waitStarted(long timeoutNanos) {
    first.waitStarted(timeoutNanos);
    second.waitStarted(timeoutNanos);
  }

  @Override
  public void waitEnded() {
    first.waitEnded();
    second.waitEnded();
  }

  @Override
  public void callbackStarted(CallbackKind kind, @Nullable Cause cause, @Nullable Object subject) {
    first.callbackStarted(kind, cause, subject);
    second.callbackStarted(kind, cause, subject);
  }

  @Override
  public void timerDue(long deadline) {
    first.timerDue(deadline);
    second.timerDue(deadline);
  }

  @Override
  public void resumed(Supplier<@Nullable Site> await) {
    first.resumed(await);
    second.resumed(await);
  }

  @Override
  public void callbackEnded() {
    first.callbackEnded();
    second.callbackEnded();
  }

  @Override
  public void scheduled(Cause cause) {
    first.scheduled(cause);
    second.scheduled(cause);
  }

  @Override
  public void jobSubmitted(PoolJob job) {
    first.jobSubmitted(job);
    second.jobSubmitted(job);
  }

  @Override
  public void jobStarted(PoolJob job, int thread) {
    first.jobStarted(job, thread);
    second.jobStarted(job, thread);
  }

  @Override
  public void jobEnded(PoolJob job, int thread) {
    first.jobEnded(job, thread);
    second.jobEnded(job, thread);
  }

  @Override
  public void jobDropped(PoolJob job) {
    first.jobDropped(job);
    second.jobDropped(job);
  }

  @Override
  public void signalled(String signal) {
    first.signalled(signal);
    second.signalled(signal);
  }

  @Override
  public void loopClosed() {
    first.loopClosed();
    second.loopClosed();
  }
}
