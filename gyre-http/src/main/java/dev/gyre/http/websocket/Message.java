package dev.gyre.http.websocket;

import java.nio.ByteBuffer;

/** One whole message, however many frames carried it. */
public sealed interface Message {
  record Text(String text) implements Message {}

  /** The buffer of a received message is yours to keep. */
  record Binary(ByteBuffer data) implements Message {}
}
