/** The seam to GraalJS. No other package names the engine, so an upgrade touches only this one. */
@NullMarked
package dev.gyre.node.engine;

import org.jspecify.annotations.NullMarked;
