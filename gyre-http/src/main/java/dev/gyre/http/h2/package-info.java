/** HTTP/2 (RFC 9113) and HPACK (RFC 7541) as bytes in and bytes out, with no socket or timer. */
@NullMarked
package dev.gyre.http.h2;

import org.jspecify.annotations.NullMarked;
