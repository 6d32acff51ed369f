/** The back end that waits in epoll. */
@NullMarked
package dev.gyre.loop.backend.epoll;

import org.jspecify.annotations.NullMarked;
