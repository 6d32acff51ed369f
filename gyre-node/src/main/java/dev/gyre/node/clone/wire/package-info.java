/** The bytes of a cloned value, in the format of V8's serializer. */
@NullMarked
package dev.gyre.node.clone.wire;

import org.jspecify.annotations.NullMarked;
