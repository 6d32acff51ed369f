package dev.gyre.cli.simulation;

/** How one run has ended. */
record Outcome(int exitCode, Capture stdout, Capture stderr) {
  Wording wording() {
    return new Wording(stdout.compared() + "\n\0\n" + stderr.compared());
  }
}
