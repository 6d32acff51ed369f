package dev.gyre.node.http2;

import dev.gyre.http.h2.Field;
import dev.gyre.http.h2.Session;
import dev.gyre.http.h2.Stream;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;

/** HTTP/2's frames. The connection is a stream of JavaScript's, which asks for the permission. */
public final class Http2Binding {
  private Http2Binding() {}

  public static void install(Exports exports, Host host) {
    LongSupplier clock = LoopDoor.forHandles(host.loop).backend()::nanoTime;
    exports.function(
        "create",
        a ->
            new Opaque(
                new Endpoint(
                    a.bool(0), settings(a.bytes(1)), a.int32(2), a.bool(3), clock.getAsLong())));
    exports.function("receive", a -> endpoint(a).receive(a.bytes(1), clock.getAsLong()));
    exports.function("flush", a -> endpoint(a).flush());
    exports.function("backlog", a -> session(a).state().backlog());
    exports.function("state", a -> figures(session(a).state()));
    exports.procedure(
        "settings",
        a -> {
          Map<Integer, Long> values = settings(a.bytes(1));
          endpoint(a).noteSettings(values);
          session(a).changeSettings(values);
        });
    exports.procedure("ping", a -> session(a).ping(a.bytes(1).getLong()));
    exports.procedure("goAway", a -> session(a).goAway(a.int32(1), a.int32(2), a.bytes(3)));
    exports.procedure(
        "extension", a -> session(a).sendExtension(a.int32(1), a.int32(2), a.bytes(3)));
    exports.procedure("setWindow", a -> session(a).setConnectionWindow(a.int32(1)));
    exports.procedure("limitTable", a -> session(a).limitHeaderTable(a.int32(1)));
    installStreams(exports);
  }

  /** Each takes an endpoint and the number of a stream, and then any fields. */
  private static void installStreams(Exports exports) {
    exports.procedure("request", a -> endpoint(a).request(a.int32(1), fields(a), a.bool(4)));
    exports.procedure(
        "promise", a -> session(a).promise(a.int32(1), a.int32(4), fields(a), endpoint(a)));
    exports.function("windowOf", a -> endpoint(a).receiveWindowOf(a.int32(1)));
    onStream(exports, "head", (stream, a) -> stream.sendHeaders(fields(a), a.bool(4)));
    onStream(exports, "end", (stream, a) -> stream.end(fields(a)));
    // A copy, since a program may change or transfer a buffer while a window holds it up.
    onStream(exports, "write", (stream, a) -> stream.send(ByteBuffer.wrap(a.copyOfBytes(2))));
    onStream(exports, "grant", (stream, a) -> stream.grant(a.int32(2)));
    onStream(exports, "reset", (stream, a) -> endpoint(a).reset(stream, a.int32(2)));
  }

  private static void onStream(Exports exports, String name, BiConsumer<Stream, Arguments> action) {
    exports.procedure(
        name, a -> endpoint(a).withStream(a.int32(1), stream -> action.accept(stream, a)));
  }

  private static Map<Integer, Long> settings(ByteBuffer packed) {
    Map<Integer, Long> values = new HashMap<>();
    while (packed.hasRemaining()) {
      values.put((int) packed.getChar(), Integer.toUnsignedLong(packed.getInt()));
    }
    return values;
  }

  private static Map<String, Number> figures(Session.State state) {
    return Map.of(
        "localWindowSize", state.receiveWindow(),
        "remoteWindowSize", state.sendWindow(),
        "lastProcStreamID", state.lastPeerStream(),
        "deflateDynamicTableSize", state.sentTable(),
        "inflateDynamicTableSize", state.receivedTable());
  }

  private static List<Field> fields(Arguments arguments) {
    return Heads.toSend(arguments.strings(2), arguments.strings(3));
  }

  private static Endpoint endpoint(Arguments arguments) {
    return arguments.opaque(0, Endpoint.class);
  }

  private static Session session(Arguments arguments) {
    return endpoint(arguments).session;
  }
}
