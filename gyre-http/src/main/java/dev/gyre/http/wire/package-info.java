/** HTTP/1.1 as bytes: the parser and the serialiser. It knows nothing of loops or sockets. */
@NullMarked
package dev.gyre.http.wire;

import org.jspecify.annotations.NullMarked;
