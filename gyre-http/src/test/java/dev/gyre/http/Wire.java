package dev.gyre.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;

/** One end of a connection, for a test that writes HTTP by hand inside an async function. */
final class Wire {
  final StreamHandle socket;
  private final StringBuilder unread = new StringBuilder();

  Wire(StreamHandle socket) {
    this.socket = socket.setAllowHalfOpen(true).onError(_ -> socket.close());
  }

  Wire send(String text) {
    socket.write(ISO_8859_1.encode(text));
    return this;
  }

  Wire get(String path) {
    return send("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n");
  }

  /** Up to and including {@code mark}. */
  String until(String mark) {
    while (unread.indexOf(mark) < 0) {
      if (!readMore()) {
        throw new AssertionError("The connection ended before \"" + mark + "\": " + unread);
      }
    }
    return take(unread.indexOf(mark) + mark.length());
  }

  String head() {
    return until("\r\n\r\n");
  }

  /** All that comes until the peer ends, closes or resets the connection. */
  String rest() {
    try {
      while (readMore()) {
        // Collected in unread.
      }
    } catch (SystemException _) {
      // A reset is an end too.
    }
    return take(unread.length());
  }

  private boolean readMore() {
    ByteBuffer data = socket.read().await();
    if (data != null) {
      unread.append(ISO_8859_1.decode(data));
    }
    return data != null;
  }

  private String take(int length) {
    String taken = unread.substring(0, length);
    unread.delete(0, length);
    return taken;
  }
}
