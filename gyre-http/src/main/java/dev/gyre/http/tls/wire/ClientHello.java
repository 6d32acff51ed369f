package dev.gyre.http.tls.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host and the ALPN protocols that a client's first message asks for, which a server needs
 * before it can choose its engine. What is malformed or outsized asks for none, and is left for the
 * engine to refuse.
 */
public record ClientHello(@Nullable String serverName, List<String> protocols) {
  private static final ClientHello NAMELESS = new ClientHello(null, List.of());
  private static final int HANDSHAKE_RECORD = 22;
  private static final int MESSAGE_HEADER = 4;
  private static final int VERSION_AND_RANDOM = 34;
  private static final int SERVER_NAME_EXTENSION = 0;
  private static final int ALPN_EXTENSION = 16;
  private static final int MAX_RECORDS = 256;
  private static final int MAX_BYTES = 64 * 1024;

  /** Null if more bytes are needed. The buffer is not changed. */
  public static @Nullable ClientHello peek(ByteBuffer received) {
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
      vector8(hello); // Session
      vector16(hello); // Cipher suites
      vector8(hello); // Compression methods
      String serverName = null;
      List<String> protocols = new ArrayList<>();
      for (ByteBuffer extensions = vector16(hello); extensions.hasRemaining(); ) {
        int type = extensions.getChar();
        ByteBuffer extension = vector16(extensions);
        if (type == SERVER_NAME_EXTENSION) {
          ByteBuffer names = vector16(extension);
          boolean isHostName = names.get() == 0;
          serverName = isHostName ? US_ASCII.decode(vector16(names)).toString() : null;
        } else if (type == ALPN_EXTENSION) {
          for (ByteBuffer names = vector16(extension); names.hasRemaining(); ) {
            protocols.add(ISO_8859_1.decode(vector8(names)).toString());
          }
        }
      }
      return new ClientHello(serverName, protocols);
    } catch (BufferUnderflowException | IndexOutOfBoundsException _) {
      return NAMELESS;
    }
  }

  private static ByteBuffer vector8(ByteBuffer from) {
    return take(from, Byte.toUnsignedInt(from.get()));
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
