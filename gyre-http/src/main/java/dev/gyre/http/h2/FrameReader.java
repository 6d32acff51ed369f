package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts input into frames. It copies only a frame that comes in parts. */
final class FrameReader {
  static final byte[] PREFACE = Output.encode("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");

  int maxPayload = Frame.MAX_PAYLOAD;

  private int prefaceSeen;
  private @Nullable ByteBuffer partial;

  FrameReader(boolean expectsPreface) {
    prefaceSeen = expectsPreface ? 0 : PREFACE.length;
  }

  /** Consumes the next frame; or all the input, and returns null. */
  @Nullable Frame next(ByteBuffer input) {
    while (prefaceSeen < PREFACE.length && input.hasRemaining()) {
      if (input.get() != PREFACE[prefaceSeen++]) {
        throw Violation.protocol("The connection does not start with HTTP/2's preface");
      }
    }
    if (partial == null
        && input.remaining() >= Frame.HEADER_SIZE
        && input.remaining() >= sizeAt(input, input.position())) {
      return take(input);
    }
    while (input.hasRemaining()) {
      ByteBuffer start = partial != null ? partial : ByteBuffer.allocate(Frame.HEADER_SIZE);
      int count = Math.min(start.remaining(), input.remaining());
      start.put(input.slice(input.position(), count));
      input.position(input.position() + count);
      if (start.hasRemaining()) {
        partial = start;
      } else if (sizeAt(start, 0) > start.capacity()) {
        partial = ByteBuffer.allocate(sizeAt(start, 0)).put(start.flip());
      } else {
        partial = null;
        return take(start.flip());
      }
    }
    return null;
  }

  private static Frame take(ByteBuffer input) {
    int lengthAndType = input.getInt();
    int flags = input.get() & 0xFF;
    int stream = input.getInt() & Integer.MAX_VALUE;
    ByteBuffer payload = input.slice(input.position(), lengthAndType >>> Byte.SIZE);
    input.position(input.position() + payload.remaining());
    return new Frame(lengthAndType & 0xFF, flags, stream, payload);
  }

  private int sizeAt(ByteBuffer bytes, int start) {
    int length = bytes.getInt(start) >>> Byte.SIZE;
    if (length > maxPayload) {
      throw new Violation(
          Code.FRAME_SIZE_ERROR, "A frame is too large, or the peer does not speak HTTP/2");
    }
    return Frame.HEADER_SIZE + length;
  }
}
