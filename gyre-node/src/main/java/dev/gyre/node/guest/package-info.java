/** An embedded runtime in this JVM: its realm, the calls in flight to it, and stopping them. */
@NullMarked
package dev.gyre.node.guest;

import org.jspecify.annotations.NullMarked;
