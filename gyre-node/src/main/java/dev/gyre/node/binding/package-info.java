/** The Java side of Node's built-in modules: one class for each {@code binding(name)}. */
@NullMarked
package dev.gyre.node.binding;

import org.jspecify.annotations.NullMarked;
