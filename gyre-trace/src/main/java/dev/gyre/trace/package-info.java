/** Metrics, a watchdog and reports for an event loop. */
@NullMarked
package dev.gyre.trace;

import org.jspecify.annotations.NullMarked;
