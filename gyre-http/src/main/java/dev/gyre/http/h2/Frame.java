package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;

/**
 * A frame that has arrived, and the numbers that frames are made of.
 *
 * @param payload valid until the next frame is read
 */
record Frame(int type, int flags, int stream, ByteBuffer payload) {
  static final int HEADER_SIZE = 9;

  /** What every peer must take, and the most that this side sends. */
  static final int MAX_PAYLOAD = 16 * 1024;

  static final int DATA = 0;
  static final int HEADERS = 1;
  static final int PRIORITY = 2;
  static final int RST_STREAM = 3;
  static final int SETTINGS = 4;
  static final int PUSH_PROMISE = 5;
  static final int PING = 6;
  static final int GOAWAY = 7;
  static final int WINDOW_UPDATE = 8;
  static final int CONTINUATION = 9;

  static final int END_STREAM = 0x1;
  static final int ACK = 0x1;
  static final int END_HEADERS = 0x4;
  static final int PADDED = 0x8;
  static final int HAS_PRIORITY = 0x20;

  /** Writes a frame's header, which {@code length} bytes must follow. */
  static Output start(Output out, int type, int flags, int stream, int length) {
    return out.putInt((length << Byte.SIZE) | type).putByte(flags).putInt(stream);
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** The payload without its padding, and without the first {@code skipped} bytes after that. */
  ByteBuffer content(int skipped) {
    int start = skipped + (has(PADDED) ? 1 : 0);
    requireSize(payload.remaining() >= start);
    int length = payload.remaining() - start - (has(PADDED) ? payload.get(0) & 0xFF : 0);
    if (length < 0) {
      throw Violation.protocol("A frame has more padding than payload");
    }
    return payload.slice(start, length);
  }

  void requireSize(boolean fits) {
    if (!fits) {
      throw new Violation(
          Code.FRAME_SIZE_ERROR,
          "A frame of type " + type + " cannot have " + payload.remaining() + " bytes");
    }
  }

  void requireStream(boolean needed) {
    if ((stream != 0) != needed) {
      throw Violation.protocol("A frame of type " + type + " cannot be for stream " + stream);
    }
  }
}
