/** The messages of Node's {@code http}, read and written with gyre-http. */
@NullMarked
package dev.gyre.node.http;

import org.jspecify.annotations.NullMarked;
