package dev.gyre.http.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.io.StreamHandle;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;

/** Raw bytes for tests. */
final class Wire {
  private Wire() {}

  static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  static ByteBuffer hex(String hex) {
    return ByteBuffer.wrap(bytes(hex));
  }

  static ByteBuffer utf8(String text) {
    return UTF_8.encode(text);
  }

  static byte[] bytes(ByteBuffer data) {
    byte[] copy = new byte[data.remaining()];
    data.duplicate().get(copy);
    return copy;
  }

  static Incoming text(String text) {
    return new Incoming.Text(text);
  }

  static byte[] readToEnd(StreamHandle stream) {
    var all = new ByteArrayOutputStream();
    for (ByteBuffer data; (data = stream.read().await()) != null; ) {
      all.writeBytes(bytes(data));
    }
    return all.toByteArray();
  }

  /** All the frames that {@code stream}, in this role, gets until its peer ends. */
  static List<Incoming> framesToEnd(StreamHandle stream, Role role) {
    return ReferenceParser.parse(role, Integer.MAX_VALUE, readToEnd(stream));
  }
}
