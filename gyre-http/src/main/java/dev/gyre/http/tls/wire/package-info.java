/**
 * TLS records in and out of the JDK's engine. It knows no sockets, so that Node's tls can share it.
 */
@NullMarked
package dev.gyre.http.tls.wire;

import org.jspecify.annotations.NullMarked;
