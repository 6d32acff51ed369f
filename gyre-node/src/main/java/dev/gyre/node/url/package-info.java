/** The WHATWG URL Standard, which java.net.URI does not follow. */
@NullMarked
package dev.gyre.node.url;

import org.jspecify.annotations.NullMarked;
