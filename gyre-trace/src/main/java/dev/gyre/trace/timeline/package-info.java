/** Records what a loop does, and writes it as a file. {@code Trace} is the way in. */
@NullMarked
package dev.gyre.trace.timeline;

import org.jspecify.annotations.NullMarked;
