/**
 * The event loop, with its timers, promises and handles. Start at {@link dev.gyre.loop.EventLoop}.
 */
@NullMarked
package dev.gyre.loop;

import org.jspecify.annotations.NullMarked;
