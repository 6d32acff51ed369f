/** The Linux back end: libc through {@code java.lang.foreign}, on x86-64 and aarch64. */
@NullMarked
package dev.gyre.loop.backend.epoll;

import org.jspecify.annotations.NullMarked;
