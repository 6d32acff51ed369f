package dev.gyre.http.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** An oracle that shares no code with the parser: whole frames only, and the JDK's UTF-8. */
final class ReferenceParser {
  private ReferenceParser() {}

  /** All that precedes the first fault or unfinished frame. */
  static List<Incoming> parse(Role role, int limit, byte[] input) {
    List<Incoming> found = new ArrayList<>();
    try {
      parse(role == Role.SERVER, limit, ByteBuffer.wrap(input), found);
      return found;
    } catch (BufferUnderflowException | CharacterCodingException _) {
      return found;
    }
  }

  private static void parse(boolean masked, int limit, ByteBuffer input, List<Incoming> found)
      throws CharacterCodingException {
    var message = new ByteArrayOutputStream();
    int type = 0;
    while (true) {
      int first = input.get() & 0xFF;
      byte[] payload = payload(masked, input);
      if (payload == null) {
        return;
      }
      if (first >= 0x88 && first <= 0x8A && payload.length <= 125) {
        if (first == 0x88) {
          close(ByteBuffer.wrap(payload), found);
          return;
        }
        ByteBuffer data = ByteBuffer.wrap(payload);
        found.add(first == 0x89 ? new Incoming.Ping(data) : new Incoming.Pong(data));
        continue;
      }
      int opcode = first & 0x7F;
      message.writeBytes(payload);
      if (opcode > 2 || (opcode == 0) == (type == 0) || message.size() > limit) {
        return;
      }
      type |= opcode;
      if (type == 1 && !canBecomeText(message.toByteArray())) {
        return;
      }
      if (first >= 0x80) {
        ByteBuffer data = ByteBuffer.wrap(message.toByteArray());
        found.add(type == 1 ? new Incoming.Text(text(data)) : new Incoming.Binary(data));
        message.reset();
        type = 0;
      }
    }
  }

  private static byte[] payload(boolean masked, ByteBuffer input) {
    byte second = input.get();
    int form = second & 0x7F;
    long length = form == 127 ? input.getLong() : form == 126 ? input.getChar() : form;
    long shortestForm = length > 65535 ? 127 : length > 125 ? 126 : length;
    if ((second < 0) != masked || form != shortestForm || length > input.remaining()) {
      return null;
    }
    byte[] key = new byte[4];
    byte[] payload = new byte[(int) length];
    input.get(key, 0, masked ? 4 : 0).get(payload);
    for (int i = 0; i < payload.length; i++) {
      payload[i] ^= key[i % 4];
    }
    return payload;
  }

  private static void close(ByteBuffer payload, List<Incoming> found)
      throws CharacterCodingException {
    if (!payload.hasRemaining()) {
      found.add(new Incoming.Close(1005, ""));
      return;
    }
    int code = payload.getChar();
    boolean reserved = (code >= 1004 && code <= 1006) || (code >= 1015 && code < 3000);
    if (code >= 1000 && code < 5000 && !reserved) {
      found.add(new Incoming.Close(code, text(payload)));
    }
  }

  private static boolean canBecomeText(byte[] start) {
    for (String hex : List.of("", "80", "8080", "808080", "a080", "908080")) {
      byte[] end = HexFormat.of().parseHex(hex);
      ByteBuffer whole = ByteBuffer.allocate(start.length + end.length).put(start).put(end).flip();
      if (!UTF_8.newDecoder().decode(whole, CharBuffer.allocate(whole.limit()), true).isError()) {
        return true;
      }
    }
    return false;
  }

  private static String text(ByteBuffer bytes) throws CharacterCodingException {
    return UTF_8.newDecoder().decode(bytes).toString();
  }
}
