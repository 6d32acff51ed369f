/**
 * The machinery of a loop: its phases, queues, timers and turn. It knows no kind of handle, and no
 * public type but the errors.
 */
@NullMarked
package dev.gyre.loop.core;

import org.jspecify.annotations.NullMarked;
