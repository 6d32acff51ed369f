/** Node programs and npm packages inside the JVM: start at {@link dev.gyre.node.NodeRuntime}. */
@NullMarked
package dev.gyre.node;

import org.jspecify.annotations.NullMarked;
