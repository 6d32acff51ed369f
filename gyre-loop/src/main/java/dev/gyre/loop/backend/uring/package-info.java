/** The back end that reads TCP through io_uring. */
@NullMarked
package dev.gyre.loop.backend.uring;

import org.jspecify.annotations.NullMarked;
