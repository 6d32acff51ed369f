/** The built-ins that turn dates and numbers into text and back, where GraalJS is unlike V8. */
@NullMarked
package dev.gyre.node.engine.text;

import org.jspecify.annotations.NullMarked;
