/** What a run leaves to chance, and the record of how each choice fell. */
@NullMarked
package dev.gyre.sim.choice;

import org.jspecify.annotations.NullMarked;
