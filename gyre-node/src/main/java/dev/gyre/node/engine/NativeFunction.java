package dev.gyre.node.engine;

import org.jspecify.annotations.Nullable;

/**
 * Java code that JavaScript calls. No Java object becomes reachable from JavaScript this way.
 *
 * <p>A result, like an argument to {@link JsValue#call}, is one of:
 *
 * <ul>
 *   <li>{@code null}, which becomes {@code undefined}; a Boolean, Integer, Long, Double or String
 *   <li>a {@code byte[]}, which becomes an ArrayBuffer over the same memory
 *   <li>a List or {@code double[]} (an array), or a Map with String keys (an object), copied
 *   <li>a {@link JsValue}, an {@link Opaque}, {@link Exports} or another NativeFunction
 *   <li>a {@link JsError}, or any other RuntimeException, which the realm translates to one
 * </ul>
 */
@FunctionalInterface
public interface NativeFunction {
  @Nullable Object call(Arguments arguments);
}
