/** The gyre command. It exports nothing. */
module dev.gyre.cli {
  requires dev.gyre.node;
  requires dev.gyre.sim;
  requires dev.gyre.trace;
}
