/** Runs JUnit tests under many seeds. */
@NullMarked
package dev.gyre.sim.junit;

import org.jspecify.annotations.NullMarked;
