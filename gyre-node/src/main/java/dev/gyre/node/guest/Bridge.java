package dev.gyre.node.guest;

import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.Readings;
import dev.gyre.node.host.Host;
import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.JsObject;
import dev.gyre.node.link.Thrown;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The functions of internal/embedding.js, and errors in both directions. On the loop's thread. */
final class Bridge {
  private static final int MAX_CAUSES = 8;

  final Guest guest;
  final Host host;

  /** How many calls from JavaScript into the host's code are on the loop's stack. */
  int callbacksRunning;

  private final JsValue exports;
  private final Set<Held> held = Collections.newSetFromMap(new WeakHashMap<>());

  /** Emptied when the runtime ends, or a host that kept one interface would keep all its heap. */
  private static final class Held {
    @Nullable JsValue value;
  }

  Bridge(Guest guest, Host host, JsValue exports) {
    this.guest = guest;
    this.host = host;
    this.exports = exports;
  }

  JsValue get(String name) {
    return exports.get(name);
  }

  JsValue call(String function, @Nullable Object... arguments) {
    return exports.get(function).call(arguments);
  }

  JsObject hold(JsValue value) {
    Held handle = new Held();
    handle.value = value;
    held.add(handle);
    return new JsObject(guest, handle);
  }

  static @Nullable JsValue valueOf(JsObject object) {
    return ((Held) object.handle()).value;
  }

  void close() {
    held.forEach(handle -> handle.value = null);
  }

  CallFailure toFailure(JsValue error) {
    Thrown thrown = describe(error, 0);
    return new CallFailure(CallFailure.Kind.THROWN, thrown.message(), thrown);
  }

  JsValue toError(JavaFailure failure) {
    return call("error", failure.getMessage(), new Opaque(failure.token));
  }

  Thrown describe(JsValue error, int depth) {
    List<JsValue> parts = Readings.elements(call("describe", error));
    Object cause = Readings.opaque(parts.get(5));
    if (cause == null && !Readings.isAbsent(parts.get(6)) && depth < MAX_CAUSES) {
      cause = describe(parts.get(6), depth + 1);
    }
    return new Thrown(
        (String) Readings.primitive(parts.get(0)),
        String.valueOf(Readings.primitive(parts.get(1))),
        (String) Readings.primitive(parts.get(2)),
        (String) Readings.primitive(parts.get(3)),
        Outbound.copyProperties(this, Readings.elements(parts.get(4))),
        cause);
  }
}
