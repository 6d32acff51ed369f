/** Byte streams with backpressure in both directions. */
@NullMarked
package dev.gyre.loop.io;

import org.jspecify.annotations.NullMarked;
