/** What the loop tells Gyre's own diagnostic tools. Not part of the API. */
@NullMarked
package dev.gyre.loop.observe;

import org.jspecify.annotations.NullMarked;
