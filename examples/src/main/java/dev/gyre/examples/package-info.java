/** Small programs on the Java API. */
@NullMarked
package dev.gyre.examples;

import org.jspecify.annotations.NullMarked;
