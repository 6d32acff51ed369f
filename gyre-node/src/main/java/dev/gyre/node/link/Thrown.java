package dev.gyre.node.link;

import org.jspecify.annotations.Nullable;

/**
 * What JavaScript threw.
 *
 * @param properties the error's own, but for its message and stack
 * @param cause another Thrown, or the {@link JavaFailure.Token} of the exception behind it
 */
public record Thrown(
    @Nullable String name,
    String message,
    @Nullable String code,
    @Nullable String stack,
    Entries properties,
    @Nullable Object cause) {}
