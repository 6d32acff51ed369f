package dev.gyre.node.decoder;

import dev.gyre.node.codec.Encoding;
import dev.gyre.node.codec.Utf8;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Decodes as Buffer does, and holds back a character that later bytes could still complete. */
final class Utf8Decoder implements StreamingDecoder {
  private final boolean fatal;
  private byte[] held = {};

  Utf8Decoder(boolean fatal) {
    this.fatal = fatal;
  }

  @Override
  public Optional<String> decode(ByteBuffer bytes, boolean isLast) {
    ByteBuffer input =
        held.length == 0
            ? bytes.slice()
            : ByteBuffer.allocate(held.length + bytes.remaining()).put(held).put(bytes).flip();
    held = new byte[isLast ? 0 : unfinished(input)];
    int end = input.limit() - held.length;
    input.get(end, held);
    String text = Encoding.UTF8.toText(input.slice(0, end));
    if (fatal && text.indexOf('\ufffd') >= 0 && !Utf8.isValid(input.slice(0, end))) {
      held = new byte[0];
      return Optional.empty();
    }
    return Optional.of(text);
  }

  private static int unfinished(ByteBuffer bytes) {
    for (int count = 1; count <= Math.min(3, bytes.limit()); count++) {
      int lead = bytes.get(bytes.limit() - count) & 0xFF;
      if ((lead & 0xC0) != 0x80) {
        int size = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        boolean isOpen =
            count < size
                && (count == 1 || mayFollow(lead, bytes.get(bytes.limit() - count + 1) & 0xFF));
        return isOpen ? count : 0;
      }
    }
    return 0;
  }

  /** False for the start of an overlong form, a surrogate, or what lies beyond Unicode. */
  private static boolean mayFollow(int lead, int second) {
    return switch (lead) {
      case 0xE0 -> second >= 0xA0;
      case 0xED -> second < 0xA0;
      case 0xF0 -> second >= 0x90;
      case 0xF4 -> second < 0x90;
      default -> true;
    };
  }
}
