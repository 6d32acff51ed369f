package dev.gyre.http.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** All that a parser makes of some input, as text that does not show how the input was split. */
final class Transcript {
  private final HttpParser parser;
  private final Consumer<Fields> check;
  private final StringBuilder text = new StringBuilder();

  private Transcript(HttpParser parser, Consumer<Fields> check) {
    this.parser = parser;
    this.check = check;
  }

  static String of(HttpParser parser, byte[] input, IntSupplier pieceSizes) {
    return of(parser, input, pieceSizes, Transcript::requireForwardable);
  }

  static String of(
      HttpParser parser, byte[] input, IntSupplier pieceSizes, Consumer<Fields> check) {
    Transcript transcript = new Transcript(parser, check);
    try {
      for (int at = 0; at < input.length; ) {
        int size = Math.min(pieceSizes.getAsInt(), input.length - at);
        parser.feed(ByteBuffer.wrap(input, at, size));
        transcript.drain();
        at += size;
      }
      parser.endInput();
      transcript.drain();
    } catch (ParseException refused) {
      transcript.text.append(refused.error().code());
    }
    return transcript.text.toString();
  }

  static String whole(HttpParser parser, byte[] input) {
    return of(parser, input, () -> input.length);
  }

  private void drain() {
    while (true) {
      switch (parser.next()) {
        case NEED_INPUT -> {
          return;
        }
        case HEAD -> head(parser.takeHead());
        case DATA -> text.append(ISO_8859_1.decode(parser.takeData()));
        case END -> text.append(">").append(listed(parser.takeTrailers()));
      }
    }
  }

  private void head(Head head) {
    StartLine line = head.line();
    text.append(line.status() == 0 ? line.method() : line.status()).append(' ').append(line.text());
    text.append(head.keepsAlive() ? "" : " last").append(head.asksForUpgrade() ? " upgrade" : "");
    text.append(listed(head.fields())).append("<");
  }

  private String listed(Fields fields) {
    check.accept(fields);
    StringBuilder list = new StringBuilder();
    for (int i = 0; i < fields.size(); i++) {
      list.append('[').append(fields.name(i)).append('=').append(fields.value(i)).append(']');
    }
    return list.toString();
  }

  /** What was accepted can be sent on, as a proxy would, and stays the same. */
  static void requireForwardable(Fields fields) {
    Fields forwarded = fields.plus().without(KnownField.UPGRADE);
    Fields rebuilt = Fields.NONE;
    for (int i = 0; i < fields.size(); i++) {
      rebuilt = rebuilt.plus(fields.name(i), fields.value(i));
    }
    rebuilt = rebuilt.without("upgrade");
    boolean same = rebuilt.size() == forwarded.size();
    for (int i = 0; same && i < rebuilt.size(); i++) {
      same =
          rebuilt.name(i).equals(forwarded.name(i)) && rebuilt.value(i).equals(forwarded.value(i));
    }
    if (!same || fields.hasOneValidHost() != forwarded.hasOneValidHost()) {
      throw new AssertionError("Forwarding changed the fields");
    }
  }
}
