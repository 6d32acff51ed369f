/** WebSocket (RFC 6455), both ends: start at {@link dev.gyre.http.websocket.WebSocket}. */
@NullMarked
package dev.gyre.http.websocket;

import org.jspecify.annotations.NullMarked;
