package dev.gyre.node.http;

import dev.gyre.http.wire.Dialect;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.HttpDate;
import dev.gyre.http.wire.StartLine;
import dev.gyre.http.wire.Status;
import dev.gyre.http.wire.Syntax;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes HTTP messages. It knows no sockets, so it needs no permission. */
public final class HttpBinding {
  private final Host host;
  private long dateSecond = Long.MIN_VALUE;
  private String date = "";

  private HttpBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    exports.value("methods", StartLine.methods().stream().sorted().toList());
    exports.value("phrases", phrases());
    exports.function("now", _ -> host.loop.now().toMillis());
    exports.function(
        "requestReader", a -> new Opaque(MessageReader.ofRequests(a.int32(0), dialect(a))));
    exports.function(
        "responseReader",
        a -> new Opaque(MessageReader.ofResponses(a.int32(0), dialect(a), a.bool(2))));
    exports.procedure("feed", a -> reader(a).feed(a.bytes(1)));
    exports.function("next", HttpBinding::next);
    exports.procedure("endInput", a -> reader(a).endInput());
    exports.function("takeInput", a -> reader(a).takeInput());
    exports.function("flatten", a -> MessageReader.flatten(a.opaque(0, Fields.class)));
    exports.function("firstNonToken", a -> Syntax.TOKEN.firstOutsider(a.string(0)));
    exports.function("isToken", a -> Syntax.isToken(a.string(0)));
    exports.function("isText", a -> OutgoingHead.isText(a.string(0)));
    exports.function("keyOfField", a -> keyOfField(a.string(0), a.string(1)));
    exports.function("head", new HttpBinding(host)::head);
  }

  /** (reader, more input if there is any) */
  private static List<Object> next(Arguments a) {
    MessageReader reader = reader(a);
    if (!a.isAbsent(1)) {
      reader.feed(a.bytes(1));
    }
    return reader.next();
  }

  /** The name in lower case, if the field can be sent. */
  private static @Nullable String keyOfField(String name, String value) {
    boolean valid = Syntax.isToken(name) && OutgoingHead.isText(value);
    return valid ? name.toLowerCase(Locale.ROOT) : null;
  }

  /** (start line, fields, wishes, whether to add the date, length, timeout, most requests) */
  private List<Object> head(Arguments a) {
    OutgoingHead head = new OutgoingHead(a.string(0), a.strings(1), a.int32(2));
    if (a.bool(3)) {
      head.addDate(date());
    }
    head.addConnection(a.int64(5), a.int32(6));
    head.addFraming(a.int64(4));
    return head.finish();
  }

  private String date() {
    long second = Math.floorDiv(LoopDoor.forHandles(host.loop).backend().epochMillis(), 1000);
    if (second != dateSecond) {
      dateSecond = second;
      date = HttpDate.of(second);
    }
    return date;
  }

  private static Map<String, String> phrases() {
    Map<String, String> phrases = new LinkedHashMap<>();
    for (int status = 100; status < 600; status++) {
      if (!Status.phrase(status).isEmpty()) {
        phrases.put(Integer.toString(status), Status.phrase(status));
      }
    }
    return phrases;
  }

  private static Dialect dialect(Arguments a) {
    return a.bool(1) ? Dialect.LENIENT : Dialect.NODE;
  }

  private static MessageReader reader(Arguments a) {
    return a.opaque(0, MessageReader.class);
  }
}
