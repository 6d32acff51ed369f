/** The decoders behind TextDecoder. */
@NullMarked
package dev.gyre.node.decoder;

import org.jspecify.annotations.NullMarked;
