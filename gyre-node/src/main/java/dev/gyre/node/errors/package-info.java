/** The errors that Java code throws for JavaScript to catch. */
@NullMarked
package dev.gyre.node.errors;

import org.jspecify.annotations.NullMarked;
