/** Addresses as text. */
@NullMarked
package dev.gyre.loop.net.address;

import org.jspecify.annotations.NullMarked;
