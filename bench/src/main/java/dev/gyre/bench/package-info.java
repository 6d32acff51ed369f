/** The Java programs that {@code bench/compare} measures. */
@NullMarked
package dev.gyre.bench;

import org.jspecify.annotations.NullMarked;
