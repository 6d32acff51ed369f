package dev.gyre.loop.process;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into messages, each after its length in four bytes, big-endian. */
final class Frames {
  private final ByteBuffer header = ByteBuffer.allocate(Integer.BYTES);
  private ByteBuffer input = ByteBuffer.allocate(0);
  private @Nullable ByteBuffer body;

  static ByteBuffer encode(ByteBuffer message) {
    return ByteBuffer.allocate(Integer.BYTES + message.remaining())
        .putInt(message.remaining())
        .put(message.duplicate())
        .flip();
  }

  /** Only after {@link #next} has returned null. */
  void feed(ByteBuffer data) {
    input = data;
  }

  /** The next message, or null if that takes more input. */
  @Nullable ByteBuffer next() {
    if (!fill(header)) {
      return null;
    }
    ByteBuffer message = body != null ? body : ByteBuffer.allocate(announcedLength());
    if (!fill(message)) {
      body = message;
      return null;
    }
    header.clear();
    body = null;
    return message.flip();
  }

  boolean isInsideMessage() {
    return header.position() > 0;
  }

  private int announcedLength() {
    int length = header.getInt(0);
    if (length < 0 || length > MessageChannel.MAX_MESSAGE_BYTES) {
      throw new SystemException(ErrorCode.EMSGSIZE, "read");
    }
    return length;
  }

  private boolean fill(ByteBuffer target) {
    int count = Math.min(target.remaining(), input.remaining());
    target.put(input.slice(input.position(), count));
    input.position(input.position() + count);
    return !target.hasRemaining();
  }
}
