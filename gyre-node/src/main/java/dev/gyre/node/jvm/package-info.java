/** The JVM that JavaScript runs in: starting one that compiles it, and tuning it from within. */
@NullMarked
package dev.gyre.node.jvm;

import org.jspecify.annotations.NullMarked;
