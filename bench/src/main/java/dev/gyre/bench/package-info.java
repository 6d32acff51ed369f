/** The Java servers that {@code bench/serve} starts. */
@NullMarked
package dev.gyre.bench;

import org.jspecify.annotations.NullMarked;
