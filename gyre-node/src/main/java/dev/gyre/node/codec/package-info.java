/** Text encodings and byte searches, with the rules of Node's Buffer. */
@NullMarked
package dev.gyre.node.codec;

import org.jspecify.annotations.NullMarked;
