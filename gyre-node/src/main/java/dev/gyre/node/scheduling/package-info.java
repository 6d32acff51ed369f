/** Timers, ticks, and the context that follows them. */
@NullMarked
package dev.gyre.node.scheduling;

import org.jspecify.annotations.NullMarked;
