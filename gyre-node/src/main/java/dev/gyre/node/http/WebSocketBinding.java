package dev.gyre.node.http;

import dev.gyre.http.websocket.wire.FrameParser;
import dev.gyre.http.websocket.wire.Frames;
import dev.gyre.http.websocket.wire.Handshake;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/** A WebSocket client's frames. The connection is http's, which asks for the permission. */
public final class WebSocketBinding {
  private static final SecureRandom MASKS = new SecureRandom();

  private WebSocketBinding() {}

  public static void install(Exports exports) {
    exports.function("newKey", _ -> Handshake.newKey());
    exports.function("proofOf", a -> Handshake.proofOf(a.string(0)));
    exports.function("parser", a -> new Opaque(new FrameParser(Role.CLIENT, a.int32(0))));
    exports.function("parse", a -> parse(a.opaque(0, FrameParser.class), a.bytes(1)));
    exports.function("textFrame", a -> frame(Frames.TEXT, a.bytes(0)));
    exports.function("binaryFrame", a -> frame(Frames.BINARY, a.bytes(0)));
    exports.function("pongFrame", a -> frame(Frames.PONG, a.bytes(0)));
    exports.function(
        "closeFrame", a -> frame(Frames.CLOSE, Frames.closePayload(a.int32(0), a.string(1))));
  }

  /** What the input completes, each as its kind and its content. */
  private static List<List<Object>> parse(FrameParser parser, ByteBuffer input) {
    List<List<Object>> found = new ArrayList<>();
    for (Incoming next = parser.next(input); next != null; next = parser.next(input)) {
      found.add(
          switch (next) {
            case Incoming.Text(String text) -> List.of("message", text);
            case Incoming.Binary(ByteBuffer data) -> List.of("message", toArray(data));
            case Incoming.Ping(ByteBuffer payload) -> List.of("ping", toArray(payload));
            case Incoming.Pong(ByteBuffer payload) -> List.of("pong", toArray(payload));
            case Incoming.Close(int code, String reason) -> List.of("close", code, reason);
            case Incoming.Violation(int code, String reason) -> List.of("violation", code, reason);
          });
    }
    return found;
  }

  private static byte[] frame(int opcode, ByteBuffer payload) {
    return toArray(Frames.masked(opcode, payload, MASKS.nextInt()));
  }

  private static byte[] toArray(ByteBuffer bytes) {
    byte[] array = new byte[bytes.remaining()];
    bytes.get(array);
    return array;
  }
}
