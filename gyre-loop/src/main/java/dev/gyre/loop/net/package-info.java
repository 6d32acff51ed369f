/** TCP, UDP, Unix domain sockets and name look-up. */
@NullMarked
package dev.gyre.loop.net;

import org.jspecify.annotations.NullMarked;
