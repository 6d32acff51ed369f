package dev.gyre.http.websocket;

import java.nio.ByteBuffer;

/** What a {@link FrameParser} finds. Nothing follows a Close or a Violation. */
sealed interface Incoming {
  record Data(Message message) implements Incoming {}

  record Ping(ByteBuffer payload) implements Incoming {}

  record Pong(ByteBuffer payload) implements Incoming {}

  record Close(int code, String reason) implements Incoming {}

  /** The peer broke a rule, and the connection must fail with this code. */
  record Violation(int code, String reason) implements Incoming {}
}
