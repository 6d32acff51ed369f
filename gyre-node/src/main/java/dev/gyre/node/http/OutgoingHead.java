package dev.gyre.node.http;

import dev.gyre.http.wire.Syntax;
import dev.gyre.node.errors.JsError;
import java.util.List;
import java.util.Locale;

/**
 * One head as Node sends it: the program's fields as they were given, and then those that it left
 * out. What the fields say decides how the body is framed and whether the connection stays open.
 */
public final class OutgoingHead {
  // What the message wishes. internal/http/head has the same bits.
  private static final int KEEP_ALIVE = 1;
  private static final int MAY_CHUNK = 1 << 1;
  private static final int HAS_BODY = 1 << 2;
  private static final int HAS_AGENT = 1 << 3;
  private static final int IS_LAST_ALLOWED = 1 << 4;
  private static final int STATUS_FORBIDS_BODY = 1 << 5;
  private static final int NO_CONNECTION = 1 << 6;
  private static final int NO_LENGTH = 1 << 7;
  private static final int NO_CODING = 1 << 8;

  // What came of it, beside KEEP_ALIVE.
  private static final int CHUNKED = 1 << 1;
  private static final int CLOSES = 1 << 2;
  private static final int EXPECTS = 1 << 3;
  private static final int ASCII = 1 << 4;

  private final StringBuilder text = new StringBuilder(256);
  private final int wishes;
  private boolean keepsAlive;
  private boolean chunked;
  private boolean closes;
  private boolean expects;
  private boolean hasDate;
  private boolean hasConnection;
  private boolean hasKeepAlive;
  private boolean hasCoding;
  private boolean hasTrailer;
  private boolean hasLength;
  private String givenLength = "";

  /** The start line ends in CRLF, and the fields are names and values in turn. */
  public OutgoingHead(String startLine, List<String> fields, int wishes) {
    this.wishes = wishes;
    keepsAlive = wishes(KEEP_ALIVE);
    text.append(startLine);
    for (int i = 0; i < fields.size(); i += 2) {
      add(fields.get(i), fields.get(i + 1));
    }
    // A client cannot know whether the last chunk will follow such a status.
    if (chunked && wishes(STATUS_FORBIDS_BODY)) {
      chunked = false;
      keepsAlive = false;
    }
  }

  public static boolean isText(String text) {
    return Syntax.TEXT.firstOutsider(text) < 0;
  }

  public void addDate(String date) {
    if (!hasDate) {
      line("Date", date);
    }
  }

  /** The hints are left out if the timeout is negative, and the count also if it is 0. */
  public void addConnection(long timeoutSeconds, int maxRequests) {
    if (hasConnection) {
      return;
    }
    if (wishes(NO_CONNECTION)) {
      closes = !keepsAlive;
      return;
    }
    closes = !keepsAlive || !(hasLength || wishes(MAY_CHUNK | HAS_AGENT));
    if (closes || wishes(IS_LAST_ALLOWED)) {
      line("Connection", "close");
      return;
    }
    line("Connection", "keep-alive");
    if (timeoutSeconds >= 0 && !hasKeepAlive) {
      text.append("Keep-Alive: timeout=").append(timeoutSeconds);
      if (maxRequests > 0) {
        text.append(", max=").append(maxRequests);
      }
      text.append("\r\n");
    }
  }

  /** The length is negative if it is not known yet. */
  public void addFraming(long length) {
    if (hasLength || hasCoding || !wishes(HAS_BODY)) {
      return;
    }
    if (wishes(MAY_CHUNK) && length >= 0 && !hasTrailer && !wishes(NO_LENGTH)) {
      text.append("Content-Length: ").append(length).append("\r\n");
    } else if (wishes(MAY_CHUNK) && !wishes(NO_CODING)) {
      line("Transfer-Encoding", "chunked");
      chunked = true;
    } else {
      closes = true;
    }
  }

  /** The text, the bits of the outcome, and the Content-Length that was given, or "". */
  public List<Object> finish() {
    if (hasTrailer && !chunked) {
      throw JsError.error(
          "ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding");
    }
    String head = text.append("\r\n").toString();
    int outcome =
        (keepsAlive ? KEEP_ALIVE : 0)
            | (chunked ? CHUNKED : 0)
            | (closes ? CLOSES : 0)
            | (expects ? EXPECTS : 0)
            | (isAscii(head) ? ASCII : 0);
    return List.of(head, outcome, givenLength);
  }

  private void add(String name, String value) {
    if (!Syntax.isToken(name)) {
      throw JsError.typeError(
          "ERR_INVALID_HTTP_TOKEN", "Header name must be a valid HTTP token [\"" + name + "\"]");
    }
    if (!isText(value)) {
      throw JsError.typeError(
          "ERR_INVALID_CHAR", "Invalid character in header content [\"" + name + "\"]");
    }
    line(name, value);
    switch (name.toLowerCase(Locale.ROOT)) {
      case "connection" -> {
        hasConnection = true;
        boolean close = lists(value, "close");
        closes |= close;
        keepsAlive |= !close;
      }
      case "transfer-encoding" -> {
        hasCoding = true;
        chunked |= lists(value, "chunked");
      }
      case "content-length" -> {
        hasLength = true;
        givenLength = value;
      }
      case "date" -> hasDate = true;
      case "expect" -> expects = true;
      case "keep-alive" -> hasKeepAlive = true;
      case "trailer" -> hasTrailer = true;
      default -> {}
    }
  }

  private void line(String name, String value) {
    text.append(name).append(": ").append(value).append("\r\n");
  }

  private boolean wishes(int anyOf) {
    return (wishes & anyOf) != 0;
  }

  private static boolean lists(String value, String element) {
    for (String listed : value.split(",", -1)) {
      if (listed.strip().equalsIgnoreCase(element)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAscii(String text) {
    int all = 0;
    for (int i = 0; i < text.length(); i++) {
      all |= text.charAt(i);
    }
    return all < 0x80;
  }
}
