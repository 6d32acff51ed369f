/** What a host lets a program reach outside its own memory. */
@NullMarked
package dev.gyre.node.access;

import org.jspecify.annotations.NullMarked;
