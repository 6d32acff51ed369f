/** What Node's net and dgram need besides the sockets of the loop. */
@NullMarked
package dev.gyre.node.net;

import org.jspecify.annotations.NullMarked;
