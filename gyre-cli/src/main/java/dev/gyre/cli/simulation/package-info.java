/** Simulated runs of a program: one, or a search for races. */
@NullMarked
package dev.gyre.cli.simulation;

import org.jspecify.annotations.NullMarked;
