/** The sessions behind node:http2, on the framing of gyre-http. */
@NullMarked
package dev.gyre.node.http2;

import org.jspecify.annotations.NullMarked;
