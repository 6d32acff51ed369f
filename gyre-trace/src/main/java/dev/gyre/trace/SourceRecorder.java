package dev.gyre.trace;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.LoopObserver;

/** Has the loop note the line that creates each thing that can keep it alive. */
final class SourceRecorder implements LoopObserver {
  @Override
  public Interest interestIn(CallbackKind kind) {
    return switch (kind) {
      case TIMER, IMMEDIATE, IO, POOL -> Interest.SITE;
      default -> Interest.NONE;
    };
  }
}
