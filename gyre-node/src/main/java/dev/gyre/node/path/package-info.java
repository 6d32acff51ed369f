/** File paths as text. Nothing here touches the file system. */
@NullMarked
package dev.gyre.node.path;

import org.jspecify.annotations.NullMarked;
