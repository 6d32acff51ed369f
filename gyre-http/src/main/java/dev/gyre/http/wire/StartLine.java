package dev.gyre.http.wire;

import static dev.gyre.http.wire.Syntax.INCOMPLETE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;

/**
 * The first line of a message. Parsing refuses it at its first wrong byte, so that a peer that
 * speaks another protocol need not send a line end to hear so.
 */
public final class StartLine {
  /** Those that Node accepts, the common ones first. */
  private static final String[] METHODS =
      ("GET POST PUT DELETE HEAD OPTIONS PATCH CONNECT TRACE QUERY ACL BIND CHECKOUT COPY LINK LOCK"
              + " M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE NOTIFY PROPFIND PROPPATCH PURGE"
              + " REBIND REPORT SEARCH SOURCE SUBSCRIBE UNBIND UNLINK UNLOCK UNSUBSCRIBE")
          .split(" ", -1);

  private static final String PROTOCOL = "HTTP/";
  private static final List<String> VERSIONS = List.of("1.1", "1.0");
  private static final List<String> NODE_VERSIONS = List.of("1.1", "1.0", "0.9", "2.0");

  private static final long HTTP_1_1 = (long) Syntax.WORD.get(Output.encode("HTTP/1.1"), 0);

  private String method = "";
  private int status;
  private int version;
  private final Dialect dialect;

  // The target of a request, or the reason phrase of a response.
  private final byte[] bytes;
  private int textStart;
  private int textEnd;

  StartLine(byte[] bytes, Dialect dialect) {
    this.bytes = bytes;
    this.dialect = dialect;
  }

  /** What stands for the pseudo-headers of a request or a response. */
  public static StartLine ofHttp2(String method, int status, String target) {
    StartLine line = new StartLine(Output.encode(target), Dialect.STRICT);
    line.method = method;
    line.status = status;
    line.version = 20;
    line.textEnd = target.length();
    return line;
  }

  public static List<String> methods() {
    return List.of(METHODS);
  }

  /** How many bytes from {@code start} could begin a method. */
  static int methodStart(byte[] bytes, int start) {
    StartLine line = new StartLine(bytes, Dialect.STRICT);
    return methods().stream().mapToInt(m -> line.matching(m, start, bytes.length)).max().orElse(0);
  }

  /** Empty in a response. */
  public String method() {
    return method;
  }

  /** 0 in a request. */
  public int status() {
    return status;
  }

  /** False for HTTP/1.0. */
  public boolean isHttp11() {
    return version == 11;
  }

  /** The two digits as one number: 11 for HTTP/1.1. */
  public int version() {
    return version;
  }

  /** The target of a request, or the reason phrase of a response. */
  public String text() {
    return new String(bytes, textStart, textEnd - textStart, ISO_8859_1);
  }

  /** Returns the index after the line, or INCOMPLETE. */
  int parseRequest(int start, int end) {
    int target = method(start, end);
    if (target == INCOMPLETE) {
      return INCOMPLETE;
    }
    textStart = target;
    textEnd = Syntax.TARGET.skip(bytes, target, end);
    if (textEnd == end) {
      return INCOMPLETE;
    }
    if (bytes[textEnd] != ' ' || !hasTargetForm()) {
      throw ParseError.TARGET.exception();
    }
    int at = version(textEnd + 1, end);
    if (at == INCOMPLETE) {
      return INCOMPLETE;
    }
    if (at < end && !dialect.endsLine(bytes[at])) {
      throw ParseError.VERSION.exception();
    }
    return dialect.endOfLine(bytes, at, end, ParseError.VERSION, ParseError.BARE_CR);
  }

  /** Returns the index after the line, or INCOMPLETE. */
  int parseResponse(int start, int end) {
    int at = version(start, end);
    if (at != INCOMPLETE) {
      at = expect(" ", at, end, ParseError.VERSION);
    }
    for (int digits = 0; digits < 3; digits++, at++) {
      if (at == INCOMPLETE || at == end) {
        return INCOMPLETE;
      }
      if (!Syntax.isDigit(bytes[at]) || (digits == 0 && bytes[at] == '0')) {
        throw ParseError.STATUS.exception();
      }
      status = 10 * status + (bytes[at] - '0');
    }
    boolean hasPhrase = at < end && bytes[at] == ' ';
    textStart = hasPhrase ? at + 1 : at;
    textEnd = hasPhrase ? Syntax.TEXT.skip(bytes, textStart, end) : at;
    return dialect.endOfLine(bytes, textEnd, end, ParseError.STATUS, ParseError.BARE_CR);
  }

  private int method(int start, int end) {
    for (String candidate : METHODS) {
      int at = start + matching(candidate, start, end);
      if (at == end) {
        return INCOMPLETE;
      }
      if (at - start == candidate.length() && bytes[at] == ' ') {
        method = candidate;
        return at + 1;
      }
    }
    throw ParseError.METHOD.exception();
  }

  /** The four forms of RFC 9112, section 3.2. */
  private boolean hasTargetForm() {
    if (method.equals("CONNECT")) {
      return textStart < textEnd
          && (dialect != Dialect.STRICT || Syntax.HOST.skip(bytes, textStart, textEnd) == textEnd);
    }
    if (bytes[textStart] == '/') {
      return true;
    }
    if (bytes[textStart] == '*') {
      return textEnd - textStart == 1;
    }
    int colon = Syntax.SCHEME.skip(bytes, textStart, textEnd);
    return colon > textStart && matching("://", colon, textEnd) == 3;
  }

  private int version(int start, int end) {
    if (end - start >= Long.BYTES && (long) Syntax.WORD.get(bytes, start) == HTTP_1_1) {
      version = 11;
      return start + Long.BYTES;
    }
    int at = expect(PROTOCOL, start, end, ParseError.PROTOCOL);
    if (at == INCOMPLETE) {
      return INCOMPLETE;
    }
    for (String known : dialect == Dialect.STRICT ? VERSIONS : NODE_VERSIONS) {
      int count = matching(known, at, end);
      if (count == known.length()) {
        version = 10 * (bytes[at] - '0') + (bytes[at + 2] - '0');
        return at + count;
      }
      if (at + count == end) {
        return INCOMPLETE;
      }
    }
    throw ParseError.VERSION.exception();
  }

  private int expect(String text, int start, int end, ParseError otherwise) {
    int count = matching(text, start, end);
    if (count == text.length()) {
      return start + count;
    }
    if (start + count == end) {
      return INCOMPLETE;
    }
    throw otherwise.exception();
  }

  /** How many of the first characters of {@code text} the bytes have. */
  private int matching(String text, int start, int end) {
    int most = Math.min(text.length(), end - start);
    int count = 0;
    while (count < most && bytes[start + count] == text.charAt(count)) {
      count++;
    }
    return count;
  }
}
