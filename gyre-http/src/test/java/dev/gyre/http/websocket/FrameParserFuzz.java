package dev.gyre.http.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.websocket.wire.FrameParser;
import dev.gyre.http.websocket.wire.Frames;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntSupplier;

/** The target of {@code bin/fuzz websocket}. The first byte picks the role, limit and splits. */
public final class FrameParserFuzz {
  private static final int[] LIMITS = {1, 20, 300, 1 << 20};

  private FrameParserFuzz() {}

  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length > 0) {
      Role role = (data[0] & 1) == 0 ? Role.CLIENT : Role.SERVER;
      int limit = LIMITS[(data[0] >> 1) & 3];
      check(role, limit, Arrays.copyOfRange(data, 1, data.length), new Random(data[0]));
    }
  }

  /** Throws unless the input parses the same however split, and as the reference parses it. */
  static List<Incoming> check(Role role, int limit, byte[] input, Random splits) {
    List<Incoming> whole = parse(role, limit, input, () -> input.length);
    same(whole, parse(role, limit, input, () -> 1));
    same(whole, parse(role, limit, input, () -> 1 + splits.nextInt(40)));
    same(
        ReferenceParser.parse(role, limit, input),
        whole.stream().filter(found -> !(found instanceof Incoming.Violation)).toList());
    whole.forEach(found -> checkWritesBack(role, limit, found));
    return whole;
  }

  static List<Incoming> parse(Role role, int limit, byte[] input, IntSupplier pieceSize) {
    FrameParser parser = new FrameParser(role, limit);
    List<Incoming> all = new ArrayList<>();
    for (int at = 0; at < input.length; ) {
      int size = Math.min(pieceSize.getAsInt(), input.length - at);
      ByteBuffer piece = ByteBuffer.wrap(input, at, size).asReadOnlyBuffer();
      at += size;
      for (Incoming found; (found = parser.next(piece)) != null; ) {
        all.add(found);
      }
      same(0, piece.remaining());
      if (parser.heldBytes() > Math.min(2L * at, limit + 125L)) {
        throw new AssertionError("Holds " + parser.heldBytes() + " bytes after " + at);
      }
    }
    return all;
  }

  private static void checkWritesBack(Role role, int limit, Incoming found) {
    Incoming expected = found;
    ByteBuffer frame =
        switch (found) {
          case Incoming.Text(String text) -> frame(role, Frames.TEXT, UTF_8.encode(text));
          case Incoming.Binary(ByteBuffer data) -> frame(role, Frames.BINARY, data);
          case Incoming.Ping(ByteBuffer payload) -> frame(role, Frames.PING, payload);
          case Incoming.Pong(ByteBuffer payload) -> frame(role, Frames.PONG, payload);
          case Incoming.Close(int code, String reason) ->
              frame(role, Frames.CLOSE, Frames.closePayload(code, reason));
          case Incoming.Violation(int code, String reason) -> {
            expected = new Incoming.Close(code, reason);
            yield frame(role, Frames.CLOSE, Frames.closePayload(code, reason));
          }
        };
    same(expected, new FrameParser(role, limit).next(frame));
  }

  private static ByteBuffer frame(Role receiver, int opcode, ByteBuffer payload) {
    return receiver == Role.SERVER
        ? Frames.masked(opcode, payload, 0x87FA213D)
        : Frames.plain(opcode, payload);
  }

  private static void same(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("Expected " + expected + " but found " + actual);
    }
  }
}
