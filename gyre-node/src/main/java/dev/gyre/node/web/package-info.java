/** The formats that {@code fetch} reads and writes. */
@NullMarked
package dev.gyre.node.web;

import org.jspecify.annotations.NullMarked;
