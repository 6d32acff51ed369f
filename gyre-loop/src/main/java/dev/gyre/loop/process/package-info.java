/** Child processes, signals and the standard streams. */
@NullMarked
package dev.gyre.loop.process;

import org.jspecify.annotations.NullMarked;
