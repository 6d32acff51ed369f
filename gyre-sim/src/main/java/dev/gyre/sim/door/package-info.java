/** The way into a simulation for Gyre's own tools. */
@NullMarked
package dev.gyre.sim.door;

import org.jspecify.annotations.NullMarked;
