package dev.gyre.node.engine;

/** Unwinds JavaScript to where Java called it, running no catch or finally block on the way. */
public final class Unwind extends Error {
  private static final long serialVersionUID = 1;

  public Unwind() {
    super(null, null, false, false);
  }
}
