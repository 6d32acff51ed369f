/** The binding behind {@code node:vm}. */
@NullMarked
package dev.gyre.node.vm;

import org.jspecify.annotations.NullMarked;
