/**
 * Works around the faults of GraalJS: each class names one, and replaces the smallest part of the
 * engine that causes it. Only Gyre's own engines are changed, not others in the same JVM.
 */
@NullMarked
package dev.gyre.node.engine.repair;

import org.jspecify.annotations.NullMarked;
