/** What the loop offers to Gyre's other packages and modules. Not API. */
@NullMarked
package dev.gyre.loop.internal;

import org.jspecify.annotations.NullMarked;
