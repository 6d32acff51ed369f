/** Judges a peer's certificates as OpenSSL does, for Java's sockets and for Node's tls alike. */
@NullMarked
package dev.gyre.http.tls.trust;

import org.jspecify.annotations.NullMarked;
