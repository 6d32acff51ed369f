/** A runtime in a child JVM: both ends of the socket between host and child. */
@NullMarked
package dev.gyre.node.remote;

import org.jspecify.annotations.NullMarked;
