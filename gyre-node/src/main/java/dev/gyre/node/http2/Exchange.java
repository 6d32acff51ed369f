package dev.gyre.node.http2;

import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.wire.Head;
import dev.gyre.node.host.Host;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the message that arrives on one stream, and reports its parts. */
final class Exchange implements Stream.Listener {
  final Stream stream;

  /** The method of the request, on a client. */
  String method = "";

  private final Endpoint endpoint;
  private boolean hasHead;
  private int interimCount;
  private long announced = Head.CHUNKED;
  private long received;

  Exchange(Endpoint endpoint, Stream stream) {
    this.endpoint = endpoint;
    this.stream = stream;
  }

  @Override
  public void headers(@Nullable List<Field> given, boolean last) {
    List<Field> fields = endpoint.admit(given);
    String kind;
    if (hasHead) {
      kind = "trailers";
      Messages.trailers(fields, last);
      Messages.checkLength(announced, received, true);
    } else if (endpoint.isServer) {
      kind = "request";
      announced = Heads.requestLength(fields, last, endpoint.takesProtocols);
      hasHead = true;
    } else {
      kind = response(fields, last);
    }
    endpoint.report(kind, stream.id(), Heads.pairs(fields), Heads.sensitiveNames(fields), last);
  }

  private String response(List<Field> fields, boolean last) {
    Head head = Messages.response(fields, last, method.equals("HEAD"));
    if (Heads.valueOf(fields, ":status").startsWith("1")) {
      Messages.checkInterim(++interimCount);
      return "interim";
    }
    hasHead = true;
    announced =
        switch (method) {
          case "HEAD" -> 0;
          case "CONNECT" -> Head.CHUNKED;
          default -> head.bodyLength();
        };
    return "response";
  }

  @Override
  public void data(ByteBuffer data, boolean last) {
    if (!hasHead) {
      throw Messages.dataBeforeHead();
    }
    received += data.remaining();
    Messages.checkLength(announced, received, last);
    if (data.hasRemaining() || last) {
      endpoint.report("data", stream.id(), Host.copyOf(data), last);
    } else {
      endpoint.report("invalid");
    }
  }

  @Override
  public void drained() {
    endpoint.report("drained", stream.id());
  }

  @Override
  public void closed(Stream.@Nullable Reset reset) {
    endpoint.forget(this);
    if (reset != null && reset.violation() != null) {
      endpoint.report("invalid");
    }
    endpoint.report(
        "closed", stream.id(), reset == null ? 0 : Integer.toUnsignedLong(reset.code()));
  }
}
