/** The binding behind {@code structuredClone} and {@code v8.serialize}. */
@NullMarked
package dev.gyre.node.clone;

import org.jspecify.annotations.NullMarked;
