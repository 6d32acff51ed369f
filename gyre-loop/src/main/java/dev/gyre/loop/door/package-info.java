/** The one way from the public API to the interfaces beneath it, for Gyre's own modules. */
@NullMarked
package dev.gyre.loop.door;

import org.jspecify.annotations.NullMarked;
