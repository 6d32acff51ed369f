/** The server that {@code --inspect} starts for a debugger. */
@NullMarked
package dev.gyre.node.inspector;

import org.jspecify.annotations.NullMarked;
