/** What the threads of one program share, and the queues between them. */
@NullMarked
package dev.gyre.node.worker;

import org.jspecify.annotations.NullMarked;
