/**
 * What passes between a host and its JavaScript. It names neither the host's classes nor the
 * engine's, so it works the same within one JVM and between two.
 *
 * <p>A value is null, {@link dev.gyre.node.link.Undefined}, a Boolean, Integer, Double, BigInteger,
 * String, byte[], Instant, List or {@link dev.gyre.node.link.JsObject}. Java also sends a Map with
 * string keys, {@link dev.gyre.node.link.Members}, a {@link dev.gyre.node.link.JavaFunction} or a
 * CompletableFuture. JavaScript also sends {@link dev.gyre.node.link.Entries} or a {@link
 * dev.gyre.node.link.Misfit}.
 */
@NullMarked
package dev.gyre.node.link;

import org.jspecify.annotations.NullMarked;
