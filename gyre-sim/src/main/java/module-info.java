/** Deterministic simulation for Gyre's event loop. */
@SuppressWarnings("module") // The command is built later.
module dev.gyre.sim {
  requires transitive dev.gyre.loop;
  requires static org.junit.jupiter.api;

  exports dev.gyre.sim;
  exports dev.gyre.sim.junit;
  exports dev.gyre.sim.choice to
      dev.gyre.cli;
  exports dev.gyre.sim.door to
      dev.gyre.cli;
  exports dev.gyre.sim.search to
      dev.gyre.cli;

  opens dev.gyre.sim.junit to
      org.junit.platform.commons;
}
