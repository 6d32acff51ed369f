/** TLS on the JDK's SSLEngine, over any stream. */
@NullMarked
package dev.gyre.http.tls;

import org.jspecify.annotations.NullMarked;
