package dev.gyre.http.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The host that a client's first message asks for, which a server needs before it can choose its
 * engine. What is malformed or outsized asks for none, and is left for the engine to refuse.
 */
record ClientHello(@Nullable String serverName) {
  private static final ClientHello NAMELESS = new ClientHello(null);
  private static final int HANDSHAKE_RECORD = 22;
  private static final int MESSAGE_HEADER = 4;
  private static final int VERSION_AND_RANDOM = 34;
  private static final int SERVER_NAME_EXTENSION = 0;
  private static final int MAX_RECORDS = 256;
  private static final int MAX_BYTES = 64 * 1024;

  /** Null if more bytes are needed. The buffer is not changed. */
  static @Nullable ClientHello peek(ByteBuffer received) {
    ByteBuffer records = received.slice();
    ByteBuffer message = ByteBuffer.allocate(0);
    for (int count = 0; count < MAX_RECORDS && records.position() < MAX_BYTES; count++) {
      if (records.hasRemaining() && records.get(records.position()) != HANDSHAKE_RECORD) {
        return NAMELESS;
      }
      if (!Ciphertext.startsWithWholeRecord(records)) {
        return null;
      }
      if (count == 0) {
        message = ByteBuffer.allocate(records.remaining());
      }
      take(records, 3);
      message.put(vector16(records));
      if (message.position() >= MESSAGE_HEADER
          && message.position() >= MESSAGE_HEADER + (message.getInt(0) & 0xffffff)) {
        return parse(message.slice(MESSAGE_HEADER, message.getInt(0) & 0xffffff));
      }
    }
    return NAMELESS;
  }

  private static ClientHello parse(ByteBuffer hello) {
    try {
      take(hello, VERSION_AND_RANDOM);
      take(hello, Byte.toUnsignedInt(hello.get())); // Session
      vector16(hello); // Cipher suites
      take(hello, Byte.toUnsignedInt(hello.get())); // Compression methods
      for (ByteBuffer extensions = vector16(hello); extensions.hasRemaining(); ) {
        int type = extensions.getChar();
        ByteBuffer extension = vector16(extensions);
        if (type == SERVER_NAME_EXTENSION) {
          ByteBuffer names = vector16(extension);
          boolean isHostName = names.get() == 0;
          return isHostName
              ? new ClientHello(US_ASCII.decode(vector16(names)).toString())
              : NAMELESS;
        }
      }
      return NAMELESS;
    } catch (BufferUnderflowException | IndexOutOfBoundsException _) {
      return NAMELESS;
    }
  }

  private static ByteBuffer vector16(ByteBuffer from) {
    return take(from, from.getChar());
  }

  private static ByteBuffer take(ByteBuffer from, int length) {
    ByteBuffer part = from.slice(from.position(), length);
    from.position(from.position() + length);
    return part;
  }
}
