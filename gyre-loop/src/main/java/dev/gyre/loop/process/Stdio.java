package dev.gyre.loop.process;

import dev.gyre.loop.backend.Launch;

/** Where a standard stream of a child leads. */
public enum Stdio {
  /** To a pipe that the {@link ChildProcess} offers. */
  PIPE(Launch.Route.PIPE),
  /** To the same stream of this process. */
  INHERIT(Launch.Route.INHERIT),
  /** To the null device. */
  IGNORE(Launch.Route.IGNORE);

  final Launch.Route wiring;

  Stdio(Launch.Route wiring) {
    this.wiring = wiring;
  }
}
