/** WebSocket frames in and out. It knows no sockets, so that Node's WebSocket can share it. */
@NullMarked
package dev.gyre.http.websocket.wire;

import org.jspecify.annotations.NullMarked;
