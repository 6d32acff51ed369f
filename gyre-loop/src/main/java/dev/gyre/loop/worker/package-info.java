/** More than one core: loops on other threads and in other processes. */
@NullMarked
package dev.gyre.loop.worker;

import org.jspecify.annotations.NullMarked;
