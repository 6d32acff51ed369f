package dev.gyre.loop.observe;

import org.jspecify.annotations.Nullable;

/**
 * One act of scheduling. An interval or a handle has many callbacks with the same cause.
 *
 * @param id counts from 1 on each loop
 * @param site the program's line that did it, if that was wanted and there is one
 */
public record Cause(long id, CallbackKind kind, @Nullable Site site) {}
