package dev.gyre.http.h2;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.http.wire.ParseException;
import dev.gyre.http.wire.StartLine;
import dev.gyre.http.wire.Status;
import dev.gyre.http.wire.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns lists of fields into the heads that HTTP/1.1 would have, and back. What is malformed by RFC
 * 9113, section 8, is a {@link Violation}, so a head that passes is safe to forward.
 */
public final class Messages {
  private static final Pattern STATUS = Pattern.compile("[1-9][0-9][0-9]");

  /** In the order of the values that {@link #pseudoHeaders} returns. */
  private static final List<String> OF_REQUESTS =
      List.of(":method", ":path", ":scheme", ":authority");

  private static final List<String> OF_RESPONSES = List.of(":status");

  /** RFC 7541 warns that a short value in the table can be guessed. */
  private static final int SHORT_COOKIE = 20;

  private static final int MOST_INTERIM = 100;

  private Messages() {}

  /** The {@code :authority} becomes the Host field, and cookies one field. */
  public static Head request(List<Field> list, boolean last) {
    @Nullable String[] pseudo = pseudoHeaders(list, OF_REQUESTS);
    String method = pseudo[0];
    String path = pseudo[1];
    String scheme = pseudo[2];
    String authority = pseudo[3];
    if (method == null || !Syntax.isToken(method)) {
      throw Violation.protocol("A request needs a valid :method");
    }
    boolean connects = "CONNECT".equals(method);
    String target = connects ? authority : path;
    if (target == null || !isTarget(target, connects)) {
      throw Violation.protocol("A request needs a valid :path, or for CONNECT an :authority");
    }
    require(
        connects ? path == null && scheme == null : scheme != null,
        "A request needs a :scheme; CONNECT takes none, and no :path");
    Fields fields = regular(list, authority);
    return new Head(StartLine.ofHttp2(method, 0, target), fields, length(fields, last));
  }

  /** With {@code bodiless}, its Content-Length describes a body that is not sent. */
  public static Head response(List<Field> list, boolean last, boolean bodiless) {
    String digits = pseudoHeaders(list, OF_RESPONSES)[0];
    if (digits == null || !STATUS.matcher(digits).matches() || digits.equals("101")) {
      throw Violation.protocol("A response needs a valid :status");
    }
    int status = Integer.parseInt(digits);
    require(status >= 200 || !last, "A stream ends with an interim response");
    Fields fields = regular(list, null);
    long length = Status.hasBody(status) ? length(fields, last && !bodiless) : 0;
    return new Head(StartLine.ofHttp2("", status, ""), fields, length);
  }

  public static Fields trailers(List<Field> list, boolean last) {
    require(last, "Trailers do not end their stream");
    pseudoHeaders(list, List.of());
    return regular(list, null);
  }

  /** Adds the fields, but for those about a connection and those that the sender works out. */
  public static List<Field> append(Fields fields, List<Field> list) {
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.name(i).toLowerCase(Locale.ROOT);
      String value = fields.value(i);
      if (!isAboutConnection(name, value) && !name.equals("content-length")) {
        list.add(new Field(name, value, isSecret(name, value)));
      }
    }
    return list;
  }

  static boolean isHead(List<Field> list) {
    return !list.isEmpty() && list.getFirst().name().startsWith(":");
  }

  private static @Nullable String[] pseudoHeaders(List<Field> list, List<String> allowed) {
    @Nullable String[] values = new @Nullable String[allowed.size()];
    boolean regularSeen = false;
    for (Field field : list) {
      if (field.name().startsWith(":")) {
        int place = allowed.indexOf(field.name());
        require(
            place >= 0 && values[place] == null && !regularSeen,
            "A pseudo-header is unknown, repeated or late");
        values[place] = field.value();
      } else {
        regularSeen = true;
      }
    }
    return values;
  }

  private static Fields regular(List<Field> list, @Nullable String authority) {
    Output lines = new Output(256);
    StringJoiner cookies = null;
    if (authority != null) {
      lines.field("host", checked(authority));
    }
    for (Field field : list) {
      String name = field.name();
      if (name.startsWith(":")) {
        continue;
      }
      require(isLowerCaseToken(name), "A header's name is not a token in lower case");
      String value = checked(field.value());
      require(!isAboutConnection(name, value), "A header is about the connection");
      if (name.equals("cookie")) {
        cookies = (cookies != null ? cookies : new StringJoiner("; ")).add(value);
      } else if (authority != null && name.equals("host")) {
        require(value.equalsIgnoreCase(authority), "Host differs from the :authority");
      } else {
        lines.field(name, value);
      }
    }
    return Fields.ofLines(cookies != null ? lines.field("cookie", cookies.toString()) : lines);
  }

  private static long length(Fields fields, boolean last) {
    try {
      long declared = fields.contentLength();
      require(!last || declared <= 0, "A body is shorter than its Content-Length");
      return last ? 0 : declared >= 0 ? declared : Head.CHUNKED;
    } catch (ParseException malformed) {
      throw Violation.protocol(String.valueOf(malformed.getMessage()));
    }
  }

  /** Holds the bytes of a body that have come so far against its head's length, if it has one. */
  public static void checkLength(long announced, long received, boolean last) {
    require(
        announced < 0 || (last ? received == announced : received <= announced),
        "A body differs from its Content-Length");
  }

  public static void checkInterim(int count) {
    if (count > MOST_INTERIM) {
      throw new Violation(Code.ENHANCE_YOUR_CALM, "The peer sent a flood of interim responses");
    }
  }

  /** A stream's first frame must be its head. */
  public static Violation dataBeforeHead() {
    return Violation.protocol("Data comes before the head");
  }

  public static Violation tooLarge() {
    return new Violation(Code.ENHANCE_YOUR_CALM, "The headers are larger than the limit");
  }

  private static boolean isTarget(String target, boolean connects) {
    return connects
        ? !target.isEmpty() && Syntax.HOST.firstOutsider(target) < 0
        : (target.startsWith("/") || target.equals("*")) && Syntax.TARGET.firstOutsider(target) < 0;
  }

  private static boolean isLowerCaseToken(String name) {
    return Syntax.isToken(name) && name.equals(name.toLowerCase(Locale.ROOT));
  }

  private static String checked(String value) {
    require(Syntax.TEXT.firstOutsider(value) < 0, "A header's value has a control character");
    return value;
  }

  private static boolean isAboutConnection(String name, String value) {
    return switch (name) {
      case "connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade" -> true;
      case "te" -> !value.equalsIgnoreCase("trailers");
      default -> false;
    };
  }

  /** Whether a field should stay out of compression tables. */
  public static boolean isSecret(String name, String value) {
    return switch (name) {
      case "authorization", "proxy-authorization", "set-cookie" -> true;
      case "cookie" -> value.length() < SHORT_COOKIE;
      default -> false;
    };
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Violation.protocol(otherwise);
    }
  }
}
