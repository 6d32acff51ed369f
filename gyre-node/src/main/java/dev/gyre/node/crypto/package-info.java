/** Node's crypto on the JDK's providers, with OpenSSL's names, formats and error codes. */
@NullMarked
package dev.gyre.node.crypto;

import org.jspecify.annotations.NullMarked;
