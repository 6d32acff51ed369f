/** What makes the real disk repeat itself: seeded names, virtual times, and undoing a run. */
@NullMarked
package dev.gyre.sim.disk;

import org.jspecify.annotations.NullMarked;
