/** What belongs to the whole process: its signal handlers, and what its children inherit. */
@NullMarked
package dev.gyre.loop.process.wiring;

import org.jspecify.annotations.NullMarked;
