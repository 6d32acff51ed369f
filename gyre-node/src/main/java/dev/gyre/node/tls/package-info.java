/** Node's tls on the JDK's engine: contexts, sessions over any bytes, and the check of a chain. */
@NullMarked
package dev.gyre.node.tls;

import org.jspecify.annotations.NullMarked;
