package dev.gyre.trace;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;

/** Has the loop note the line that creates each thing that can keep it alive. */
final class SourceRecorder implements LoopObserver {
  private final Inspection loop;

  SourceRecorder(Inspection loop) {
    this.loop = loop;
  }

  @Override
  public Interest interestIn(CallbackKind kind) {
    return switch (kind) {
      case TIMER, IMMEDIATE, IO, POOL -> Interest.SITE;
      // A guest's built-ins often do what they were asked a tick later.
      case TICK -> loop.guest() == null ? Interest.NONE : Interest.SITE;
      default -> Interest.NONE;
    };
  }
}
