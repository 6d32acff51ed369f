/** Runs an application on the simulator of gyre-sim. */
@NullMarked
package dev.gyre.web.testing;

import org.jspecify.annotations.NullMarked;
