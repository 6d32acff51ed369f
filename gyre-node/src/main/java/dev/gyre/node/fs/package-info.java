/** The file system as one program sees it, and the operations that walk it. */
@NullMarked
package dev.gyre.node.fs;

import org.jspecify.annotations.NullMarked;
