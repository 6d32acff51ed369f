/** What the epoll and nio back ends share: turning readiness into completed operations. */
@NullMarked
package dev.gyre.loop.backend.readiness;

import org.jspecify.annotations.NullMarked;
