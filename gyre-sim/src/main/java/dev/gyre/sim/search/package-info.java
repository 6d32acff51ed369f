/** Choosing seeds, and narrowing a bad run down to the race behind it. */
@NullMarked
package dev.gyre.sim.search;

import org.jspecify.annotations.NullMarked;
