package dev.gyre.trace.timeline;

import dev.gyre.loop.observe.Site;
import org.jspecify.annotations.Nullable;

/**
 * Where a span came from: the tail of its arrow.
 *
 * @param by the span that scheduled it, or {@link Span#NONE} for code outside any callback
 * @param nextId the first span to start afterwards, which gives the order where times are equal
 */
record Origin(Link link, long by, long at, long nextId, @Nullable Site site) {
  enum Link {
    /** The site scheduled it. */
    DIRECT,
    /** Gyre scheduled it, as a step of what the site began. */
    ON_BEHALF,
    /** An earlier run of the same timer armed it again. */
    REPEAT,
    /** Its pool job finished. */
    JOB,
    /** A guest's promise job was first seen in the queue when {@code by} ended. */
    NOTICED
  }
}
