/** What a program can learn about itself: timings, open resources and the insides of values. */
@NullMarked
package dev.gyre.node.diagnostics;

import org.jspecify.annotations.NullMarked;
