package dev.gyre.node.http;

import dev.gyre.http.wire.Dialect;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.HttpParser;
import dev.gyre.http.wire.KnownField;
import dev.gyre.http.wire.ParseError;
import dev.gyre.http.wire.ParseException;
import dev.gyre.http.wire.StartLine;
import dev.gyre.node.engine.Opaque;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A parser's events, in the form that internal/http/parser reads: a list that starts with the bits
 * below. A message without a body is one event, and so one call.
 */
public final class MessageReader {
  private static final int HEAD = 1;
  private static final int DATA = 1 << 1;
  private static final int END = 1 << 2;
  private static final int FAULT = 1 << 3;

  /** There is input that no event has covered. */
  private static final int MORE = 1 << 4;

  private static final int KEEP_ALIVE = 1 << 5;
  private static final int UPGRADE = 1 << 6;
  private static final int HAS_HOST = 1 << 7;
  private static final int HAS_EXPECT = 1 << 8;

  private final HttpParser parser;
  private final boolean skipsBodies;
  private final boolean endsAfterClose;

  /** What is left of a body with a length; negative for any other. */
  private long left;

  private boolean closing;
  private boolean closed;

  private MessageReader(HttpParser parser, boolean skipsBodies, boolean endsAfterClose) {
    this.parser = parser;
    this.skipsBodies = skipsBodies;
    this.endsAfterClose = endsAfterClose;
  }

  public static MessageReader ofRequests(int maxHeadSize, Dialect dialect) {
    return new MessageReader(
        HttpParser.forRequests(maxHeadSize, dialect), false, dialect != Dialect.LENIENT);
  }

  public static MessageReader ofResponses(int maxHeadSize, Dialect dialect, boolean skipsBodies) {
    return new MessageReader(HttpParser.forResponses(maxHeadSize, dialect), skipsBodies, false);
  }

  /** Names and values in turn. */
  public static List<String> flatten(Fields fields) {
    List<String> flat = new ArrayList<>(2 * fields.size());
    for (int field = 0; field < fields.size(); field++) {
      flat.add(fields.name(field));
      flat.add(fields.value(field));
    }
    return flat;
  }

  public void feed(ByteBuffer input) {
    parser.feed(input);
  }

  public void endInput() {
    parser.endInput();
  }

  public byte[] takeInput() {
    return toArray(parser.takeInput());
  }

  /**
   * One of: (HEAD, version, method or status, target or phrase, fields), (DATA, bytes), (END,
   * trailers), (FAULT, code, reason, bytes refused), or only the bits when input is needed. END may
   * also come with HEAD or DATA.
   */
  public List<Object> next() {
    if (closed) {
      return refuseInput();
    }
    try {
      return switch (parser.next()) {
        case NEED_INPUT -> List.of(more());
        case HEAD -> head(parser.takeHead());
        case DATA -> data(parser.takeData());
        case END -> List.of(ended() | more(), flatten(parser.takeTrailers()));
      };
    } catch (ParseException malformed) {
      ParseError error = malformed.error();
      int refused = error == ParseError.HEAD_TOO_LARGE ? 0 : parser.refusedBytes();
      return List.of(FAULT, error.code(), ParseReasons.of(malformed), refused);
    }
  }

  private List<Object> head(Head head) {
    StartLine line = head.line();
    Fields fields = head.fields();
    left = head.bodyLength();
    if (skipsBodies) {
      parser.skipBody();
      left = 0;
    }
    boolean keepsAlive = head.keepsAlive() && left != Head.UNTIL_CLOSE;
    closing = endsAfterClose && !keepsAlive;
    boolean upgrades =
        fields.has(KnownField.UPGRADE) && fields.hasElement(KnownField.CONNECTION, "upgrade");
    int bits =
        HEAD
            | (keepsAlive ? KEEP_ALIVE : 0)
            | (upgrades ? UPGRADE : 0)
            | (fields.has(KnownField.HOST) ? HAS_HOST : 0)
            | (fields.has(KnownField.EXPECT) ? HAS_EXPECT : 0);
    Object subject = line.status() == 0 ? line.method() : line.status();
    return List.of(
        bits | endIfDone() | more(), line.version(), subject, line.text(), new Opaque(fields));
  }

  private List<Object> data(ByteBuffer data) {
    left -= left > 0 ? data.remaining() : 0;
    return List.of(DATA | endIfDone() | more(), toArray(data));
  }

  private int endIfDone() {
    if (left != 0) {
      return 0;
    }
    parser.next();
    return ended();
  }

  private int ended() {
    closed = closing;
    return END;
  }

  private int more() {
    return parser.hasInput() ? MORE : 0;
  }

  /** Only empty lines may follow a request that closes its connection. */
  private List<Object> refuseInput() {
    ByteBuffer input = parser.takeInput();
    while (input.hasRemaining()) {
      byte next = input.get();
      if (next != '\r' && next != '\n') {
        String reason = "Data after `Connection: close`";
        return List.of(FAULT, "HPE_CLOSED_CONNECTION", reason, input.remaining());
      }
    }
    return List.of(0);
  }

  /** JavaScript can reach all of an array, so it gets one that holds nothing else. */
  private static byte[] toArray(ByteBuffer view) {
    if (view.arrayOffset() == 0 && view.remaining() == view.array().length) {
      return view.array();
    }
    byte[] copy = new byte[view.remaining()];
    view.get(copy);
    return copy;
  }
}
