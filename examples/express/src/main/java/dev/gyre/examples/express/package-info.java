/** An Express application in front of a Java service. */
@NullMarked
package dev.gyre.examples.express;

import org.jspecify.annotations.NullMarked;
