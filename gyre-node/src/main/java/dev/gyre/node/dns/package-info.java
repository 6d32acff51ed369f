/** DNS queries on the sockets of the loop. dnsjava reads and writes the messages. */
@NullMarked
package dev.gyre.node.dns;

import org.jspecify.annotations.NullMarked;
