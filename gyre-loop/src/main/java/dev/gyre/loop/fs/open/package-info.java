/** Files that are open, which any thread may use or close. */
@NullMarked
package dev.gyre.loop.fs.open;

import org.jspecify.annotations.NullMarked;
