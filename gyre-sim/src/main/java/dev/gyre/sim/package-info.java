/** Runs loops in virtual time on a seeded network. Start at {@link dev.gyre.sim.Simulation}. */
@NullMarked
package dev.gyre.sim;

import org.jspecify.annotations.NullMarked;
