/** What every binding builds on: the way from the loop into a program, and back. */
@NullMarked
package dev.gyre.node.host;

import org.jspecify.annotations.NullMarked;
