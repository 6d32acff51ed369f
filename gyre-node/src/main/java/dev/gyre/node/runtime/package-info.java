/** Runs one Node program on a loop, from its first line to its exit code. */
@NullMarked
package dev.gyre.node.runtime;

import org.jspecify.annotations.NullMarked;
