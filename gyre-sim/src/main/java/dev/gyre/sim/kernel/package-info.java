/** What an operating system gives a loop, simulated: a clock, threads and sockets. Not API. */
@NullMarked
package dev.gyre.sim.kernel;

import org.jspecify.annotations.NullMarked;
