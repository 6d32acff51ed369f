package dev.gyre.http.h2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Jazzer's target, for {@code bin/fuzz hpack}: the input as a block, and as the text of fields. */
public final class HpackFuzz {
  private HpackFuzz() {}

  public static void fuzzerTestOneInput(byte[] data) {
    var encoder = new HpackEncoder();
    var decoder = new HpackDecoder();
    try {
      List<Field> fields = new HpackDecoder().decode(ByteBuffer.wrap(data), 16 * 1024);
      requireRoundTrip(fields == null ? List.of() : fields, encoder, decoder);
    } catch (Violation _) {
      // The one way in which it may refuse.
    }
    List<Field> fields = new ArrayList<>();
    for (int at = 0; at + 1 < data.length; at += 2 + (data[at] & 31)) {
      String text =
          new String(data, at + 1, Math.min(data[at] & 31, data.length - at - 1), ISO_8859_1);
      fields.add(new Field("n" + (data[at + 1] & 3), text, data[at] < -120));
      if ((data[at] & 0x60) == 0) {
        encoder.limitTable((data[at + 1] & 0xFF) * 20L);
      } else {
        requireRoundTrip(
            fields.subList(Math.max(0, fields.size() - 8), fields.size()), encoder, decoder);
      }
    }
  }

  private static void requireRoundTrip(
      List<Field> fields, HpackEncoder encoder, HpackDecoder decoder) {
    var block = new Output(64);
    encoder.encode(fields, block);
    try {
      if (!fields.equals(decoder.decode(block.take(), Integer.MAX_VALUE))) {
        throw new AssertionError("These came back changed: " + fields);
      }
    } catch (Violation refusal) {
      throw new AssertionError("These were refused: " + fields, refusal);
    }
  }
}
