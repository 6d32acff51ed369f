/** An npm package, called from Java. */
@NullMarked
package dev.gyre.examples.prettier;

import org.jspecify.annotations.NullMarked;
