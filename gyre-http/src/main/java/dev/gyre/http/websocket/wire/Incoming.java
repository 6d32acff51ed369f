package dev.gyre.http.websocket.wire;

import java.nio.ByteBuffer;

/** What a {@link FrameParser} finds. Nothing follows a Close or a Violation. */
public sealed interface Incoming {
  record Text(String text) implements Incoming {}

  record Binary(ByteBuffer data) implements Incoming {}

  record Ping(ByteBuffer payload) implements Incoming {}

  record Pong(ByteBuffer payload) implements Incoming {}

  record Close(int code, String reason) implements Incoming {}

  /** The peer broke a rule, and the connection must fail with this code. */
  record Violation(int code, String reason) implements Incoming {}
}
