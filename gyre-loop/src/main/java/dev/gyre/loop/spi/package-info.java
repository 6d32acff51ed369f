/**
 * What the core offers to the rest of Gyre: one interface for handles, one for a guest language,
 * and one for the simulator. The fourth, for observers, is in {@code observe}.
 */
@NullMarked
package dev.gyre.loop.spi;

import org.jspecify.annotations.NullMarked;
