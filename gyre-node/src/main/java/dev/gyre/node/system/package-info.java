/** Other processes, and facts about this one and its machine. */
@NullMarked
package dev.gyre.node.system;

import org.jspecify.annotations.NullMarked;
