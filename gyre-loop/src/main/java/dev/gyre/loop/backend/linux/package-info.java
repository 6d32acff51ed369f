/** Linux's sockets, files and processes through libc, whichever way a back end waits for them. */
@NullMarked
package dev.gyre.loop.backend.linux;

import org.jspecify.annotations.NullMarked;
