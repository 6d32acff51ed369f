package dev.gyre.trace.timeline;

import java.util.List;

/**
 * A finding, placed on the timeline.
 *
 * @param source as {@code file:line}, or empty
 * @param start of the time that it had lasted when it was last seen, in a recorder's time
 */
public record Mark(
    String kind,
    String summary,
    String source,
    String sourceText,
    List<String> details,
    String remedy,
    long start,
    long end) {}
