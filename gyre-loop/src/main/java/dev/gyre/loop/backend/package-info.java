/** The seam between the loop and the operating system. Not API. */
@NullMarked
package dev.gyre.loop.backend;

import org.jspecify.annotations.NullMarked;
