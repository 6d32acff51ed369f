/** Deterministic simulation for Gyre's event loop. */
module dev.gyre.sim {
  requires transitive dev.gyre.loop;
  requires static org.junit.jupiter.api;

  exports dev.gyre.sim;
  exports dev.gyre.sim.junit;

  opens dev.gyre.sim.junit to
      org.junit.platform.commons;
}
