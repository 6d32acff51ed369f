/** Finds the file that a specifier names. It knows nothing of the engine. */
@NullMarked
package dev.gyre.node.resolver;

import org.jspecify.annotations.NullMarked;
