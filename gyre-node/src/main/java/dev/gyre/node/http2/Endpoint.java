package dev.gyre.node.http2;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Messages;
import dev.gyre.http.h2.Session;
import dev.gyre.http.h2.Settings;
import dev.gyre.http.h2.Stream;
import dev.gyre.http.h2.Violation;
import dev.gyre.http.wire.Output;
import dev.gyre.node.host.Host;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A session that JavaScript drives. What happens is gathered as a list of events, which JavaScript
 * takes when a call has returned, so that no listener runs in the middle of a frame.
 */
final class Endpoint implements Session.Listener {
  /** How much data goes to the socket in one write. */
  private static final int BATCH = 128 * 1024;

  final boolean isServer;
  final Session session;
  boolean takesProtocols;

  private final int maxPairs;
  private final boolean refusesOuterSpace;
  private final Map<Integer, Exchange> exchanges = new HashMap<>();
  private List<List<Object>> events = new ArrayList<>();
  private Output out = new Output(0);

  Endpoint(
      boolean isServer,
      Map<Integer, Long> settings,
      int maxPairs,
      boolean refusesOuterSpace,
      long now) {
    this.isServer = isServer;
    this.maxPairs = maxPairs;
    this.refusesOuterSpace = refusesOuterSpace;
    noteSettings(settings);
    session = new Session(isServer, settings, now, this);
  }

  void noteSettings(Map<Integer, Long> settings) {
    takesProtocols |= settings.getOrDefault(Settings.ENABLE_CONNECT_PROTOCOL, 0L) == 1;
  }

  List<List<Object>> receive(ByteBuffer input, long now) {
    try {
      session.receive(input, now);
    } catch (Violation fatal) {
      report("violation", fatal.code(), String.valueOf(fatal.getMessage()));
    }
    return takeEvents();
  }

  /** The bytes to send, what follows from sending them, and whether there are more. */
  List<Object> flush() {
    session.writeTo(out, BATCH);
    byte[] bytes = out.toArray();
    out = new Output(0);
    return List.of(bytes, takeEvents(), session.hasOutput());
  }

  void request(int id, List<Field> fields, boolean last) {
    Stream stream = session.open(id, this);
    requireNonNull(exchanges.get(id)).method = Heads.valueOf(fields, ":method");
    stream.sendHeaders(fields, last);
  }

  /** What the program wrote before the reset still goes out, as far as the windows allow. */
  void reset(Stream stream, int code) {
    session.writeTo(out, BATCH);
    stream.reset(code);
  }

  /** JavaScript hears late that a stream has closed, so it may still name one. */
  void withStream(int id, Consumer<Stream> action) {
    Exchange exchange = exchanges.get(id);
    if (exchange != null) {
      action.accept(exchange.stream);
    }
  }

  int receiveWindowOf(int id) {
    Exchange exchange = exchanges.get(id);
    return exchange == null ? 0 : exchange.stream.receiveWindow();
  }

  List<Field> admit(@Nullable List<Field> fields) {
    if (fields == null || fields.size() > maxPairs) {
      throw Messages.tooLarge();
    }
    return Heads.withoutInvalid(fields, refusesOuterSpace);
  }

  void report(Object... event) {
    events.add(List.of(event));
  }

  void forget(Exchange exchange) {
    exchanges.remove(exchange.stream.id());
  }

  @Override
  public Stream.Listener listenerFor(Stream stream) {
    Exchange exchange = new Exchange(this, stream);
    exchanges.put(stream.id(), exchange);
    return exchange;
  }

  @Override
  public void outputReady() {
    // JavaScript flushes after whatever it does.
  }

  @Override
  public void settingsChanged(Map<Integer, Long> values) {
    report(
        "settings",
        values.entrySet().stream().map(e -> List.of(e.getKey(), e.getValue())).toList());
  }

  @Override
  public void settingsAcknowledged() {
    report("acknowledged");
  }

  @Override
  public void pinged(long payload) {
    report("ping", bytesOf(payload));
  }

  @Override
  public void pingAnswered(long payload) {
    report("pong", bytesOf(payload));
  }

  @Override
  public void peerGoesAway(int code, int lastStream, ByteBuffer detail) {
    report("goaway", Integer.toUnsignedLong(code), lastStream, Host.copyOf(detail));
  }

  @Override
  public void promised(Stream stream, @Nullable List<Field> request) {
    List<Field> fields = admit(request);
    Heads.requestLength(fields, true, false);
    requireNonNull(exchanges.get(stream.id())).method = Heads.valueOf(fields, ":method");
    report("promised", stream.id(), Heads.pairs(fields), Heads.sensitiveNames(fields));
  }

  @Override
  public void extension(int type, int stream, ByteBuffer payload) {
    report("extension", type, stream, Host.copyOf(payload));
  }

  private List<List<Object>> takeEvents() {
    List<List<Object>> taken = events;
    events = new ArrayList<>();
    return taken;
  }

  private static byte[] bytesOf(long payload) {
    return ByteBuffer.allocate(Long.BYTES).putLong(payload).array();
  }
}
