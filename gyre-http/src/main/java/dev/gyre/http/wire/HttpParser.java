package dev.gyre.http.wire;

import static dev.gyre.http.wire.Syntax.INCOMPLETE;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bytes of one connection into messages, strictly by RFC 9112 unless it is given another
 * {@link Dialect}. The caller feeds bytes and pulls events, so it can stop after any of them; how
 * the input is split changes nothing but how the body's data is.
 *
 * <p>Each feed is copied once, into an array of its own. Heads and data are views of that array,
 * and between messages the parser holds none.
 */
public final class HttpParser {
  /** What {@link #next} found. A message is HEAD, any number of DATA, and END. */
  public enum Event {
    NEED_INPUT,
    HEAD,
    DATA,
    END
  }

  private enum State {
    HEAD,
    COUNTED_BODY,
    BODY_UNTIL_CLOSE,
    BODY_IN_UNKNOWN_CODING,
    CHUNK_LINE,
    CHUNK_DATA,
    CHUNK_END,
    TRAILERS
  }

  private static final byte[] NOTHING = {};

  private final boolean parsesRequests;
  private final int maxHeadSize;
  private final Dialect dialect;
  private State state = State.HEAD;
  private byte[] bytes = NOTHING;
  private int position;
  private boolean inputEnded;

  /** The bytes left of the body or of the chunk. */
  private long left;

  private @Nullable StartLine line;
  private @Nullable FieldParser section;
  private @Nullable Head head;
  private @Nullable ByteBuffer data;
  private Fields trailers = Fields.NONE;

  private HttpParser(boolean parsesRequests, int maxHeadSize, Dialect dialect) {
    this.dialect = dialect;
    this.parsesRequests = parsesRequests;
    this.maxHeadSize = maxHeadSize;
  }

  /** The limit, in bytes, applies to each head, to each chunk's line, and to trailers. */
  public static HttpParser forRequests(int maxHeadSize) {
    return forRequests(maxHeadSize, Dialect.STRICT);
  }

  public static HttpParser forRequests(int maxHeadSize, Dialect dialect) {
    return new HttpParser(true, maxHeadSize, dialect);
  }

  public static HttpParser forResponses(int maxHeadSize) {
    return forResponses(maxHeadSize, Dialect.STRICT);
  }

  public static HttpParser forResponses(int maxHeadSize, Dialect dialect) {
    return new HttpParser(false, maxHeadSize, dialect);
  }

  /** Adds a copy of the input. Memory is bounded if the caller feeds only on NEED_INPUT. */
  public void feed(ByteBuffer input) {
    int kept = bytes.length - position;
    byte[] joined = new byte[kept + input.remaining()];
    input.get(input.position(), joined, kept, input.remaining());
    if (kept > 0) {
      System.arraycopy(bytes, position, joined, 0, kept);
    }
    bytes = joined;
    position = 0;
  }

  /** No more input will come. NEED_INPUT then means that it ended between messages. */
  public void endInput() {
    inputEnded = true;
  }

  /**
   * Parses up to the next event. All the body's data that has been fed comes as one DATA, unless
   * the dialect keeps chunks apart.
   *
   * @throws ParseException for malformed input, after which the parser is of no more use
   */
  public Event next() {
    Event event =
        switch (state) {
          case HEAD -> parseHead();
          case COUNTED_BODY -> left == 0 ? endMessage() : parsePlainBody();
          case BODY_UNTIL_CLOSE -> inputEnded && !hasInput() ? endMessage() : parsePlainBody();
          case BODY_IN_UNKNOWN_CODING -> throw ParseError.CODING.exception();
          case CHUNK_LINE, CHUNK_DATA, CHUNK_END -> parseChunks();
          case TRAILERS -> parseTrailers();
        };
    if (!hasInput()) {
      bytes = NOTHING;
      position = 0;
    }
    if (event == Event.NEED_INPUT && inputEnded && (hasInput() || state != State.HEAD)) {
      throw ParseError.TRUNCATED.exception();
    }
    return event;
  }

  /** Once after HEAD. */
  public Head takeHead() {
    Head taken = requireNonNull(head);
    head = null;
    return taken;
  }

  /** Once after DATA. The bytes are the caller's to keep. */
  public ByteBuffer takeData() {
    ByteBuffer taken = requireNonNull(data);
    data = null;
    return taken;
  }

  /** Once after END. */
  public Fields takeTrailers() {
    Fields taken = trailers;
    trailers = Fields.NONE;
    return taken;
  }

  /** Right after HEAD, for a response that has no body because of its request. */
  public void skipBody() {
    state = State.COUNTED_BODY;
    left = 0;
  }

  /** Whether any bytes were fed that no event has covered. */
  public boolean hasInput() {
    return position < bytes.length;
  }

  /** How many bytes no event has covered yet. */
  public int inputBytes() {
    return bytes.length - position;
  }

  /** How much memory it holds. */
  public int heldBytes() {
    return bytes.length;
  }

  /** After a failure: how many of the last bytes fed lie beyond the last part that was good. */
  public int refusedBytes() {
    if (section != null) {
      return bytes.length - position - section.acceptedBytes();
    }
    int method = parsesRequests && state == State.HEAD ? StartLine.methodStart(bytes, position) : 0;
    return bytes.length - position - method;
  }

  /** The bytes that no event has covered, for the protocol that takes over after an upgrade. */
  public ByteBuffer takeInput() {
    return consume(bytes.length - position);
  }

  private Event parseHead() {
    if (section == null && !parseStartLine()) {
      return needMoreOf(ParseError.HEAD_TOO_LARGE);
    }
    Fields fields = parseSection();
    if (fields == null) {
      return needMoreOf(ParseError.HEAD_TOO_LARGE);
    }
    Head parsed = Head.of(requireNonNull(line), fields, dialect);
    line = null;
    head = parsed;
    left = parsed.bodyLength();
    state = left >= 0 ? State.COUNTED_BODY : uncountedBody();
    return Event.HEAD;
  }

  private State uncountedBody() {
    if (left == Head.CHUNKED) {
      return State.CHUNK_LINE;
    }
    return parsesRequests && dialect != Dialect.LENIENT
        ? State.BODY_IN_UNKNOWN_CODING
        : State.BODY_UNTIL_CLOSE;
  }

  private boolean parseStartLine() {
    // Some clients add a line end after a body.
    while (hasInput() && (bytes[position] == Syntax.CR || bytes[position] == Syntax.LF)) {
      position++;
    }
    if (!hasInput()) {
      return false;
    }
    StartLine first = new StartLine(bytes, dialect);
    int after =
        parsesRequests
            ? first.parseRequest(position, limit())
            : first.parseResponse(position, limit());
    if (after == INCOMPLETE) {
      return false;
    }
    line = first;
    section = new FieldParser(after - position, dialect);
    return true;
  }

  private @Nullable Fields parseSection() {
    FieldParser parser = requireNonNull(section);
    int after = parser.parse(bytes, position, limit());
    if (after == INCOMPLETE) {
      return null;
    }
    Fields fields = parser.fields(bytes, position);
    position = after;
    section = null;
    return fields;
  }

  private Event parsePlainBody() {
    int count = bytes.length - position;
    if (count == 0) {
      return Event.NEED_INPUT;
    }
    if (state == State.COUNTED_BODY) {
      count = (int) Math.min(count, left);
      left -= count;
    }
    data = consume(count);
    return Event.DATA;
  }

  /** Moves the data of consecutive chunks together, so that many small ones cost no objects. */
  private Event parseChunks() {
    int start = position;
    int gathered = 0;
    try {
      while (state != State.TRAILERS && hasInput()) {
        if (state == State.CHUNK_DATA) {
          start = gathered == 0 ? position : start;
          gathered += moveChunkData(start + gathered);
          if (dialect.keepsChunksApart()) {
            break;
          }
        } else if (!parseChunkFraming()) {
          break;
        }
      }
    } catch (ParseException malformed) {
      // The data before the fault comes first. The next call finds the fault again.
      if (gathered == 0) {
        throw malformed;
      }
    }
    if (gathered > 0) {
      data = ByteBuffer.wrap(bytes).slice(start, gathered);
      return Event.DATA;
    }
    return state == State.TRAILERS ? parseTrailers() : needMoreOf(ParseError.CHUNK_LINE_TOO_LARGE);
  }

  private int moveChunkData(int to) {
    int count = (int) Math.min(left, bytes.length - position);
    if (to != position) {
      System.arraycopy(bytes, position, bytes, to, count);
    }
    position += count;
    left -= count;
    state = left == 0 ? State.CHUNK_END : state;
    return count;
  }

  private boolean parseChunkFraming() {
    int after =
        state == State.CHUNK_END
            ? dialect.endOfLine(bytes, position, limit(), ParseError.CHUNK_END, ParseError.BARE_CR)
            : ChunkLine.parse(bytes, position, limit(), dialect);
    if (after == INCOMPLETE) {
      return false;
    }
    if (state == State.CHUNK_END) {
      state = State.CHUNK_LINE;
    } else {
      left = ChunkLine.size(bytes, position);
      state = left > 0 ? State.CHUNK_DATA : State.TRAILERS;
      section = left > 0 ? null : new FieldParser(0, dialect);
    }
    position = after;
    return true;
  }

  private Event parseTrailers() {
    Fields fields = parseSection();
    if (fields == null) {
      return needMoreOf(ParseError.HEAD_TOO_LARGE);
    }
    if (fields.has(KnownField.CONTENT_LENGTH)) {
      throw ParseError.LENGTH_AFTER_CODING.exception();
    }
    if (fields.has(KnownField.TRANSFER_ENCODING)) {
      throw ParseError.CODING.exception();
    }
    trailers = fields;
    return endMessage();
  }

  private Event endMessage() {
    state = State.HEAD;
    return Event.END;
  }

  /** No parser looks past the size limit, so a fault beyond it cannot hide that it was passed. */
  private int limit() {
    return position + Math.min(bytes.length - position, maxHeadSize);
  }

  private Event needMoreOf(ParseError ifTooLarge) {
    if (bytes.length - position >= maxHeadSize) {
      throw ifTooLarge.exception();
    }
    return Event.NEED_INPUT;
  }

  private ByteBuffer consume(int count) {
    position += count;
    return ByteBuffer.wrap(bytes).slice(position - count, count);
  }
}
