/** zlib's streams, on the JDK's Deflater and Inflater. */
@NullMarked
package dev.gyre.node.zlib;

import org.jspecify.annotations.NullMarked;
