package dev.gyre.node;

import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.Readings;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The functions of internal/embedding.js, and errors in both directions. On the loop's thread. */
final class Bridge {
  /** Deeper than this, a value is taken to contain itself. */
  static final int MAX_DEPTH = 200;

  private final JsValue exports;

  Bridge(JsValue exports) {
    this.exports = exports;
  }

  JsValue get(String name) {
    return exports.get(name);
  }

  JsValue call(String function, @Nullable Object... arguments) {
    return exports.get(function).call(arguments);
  }

  JavaScriptException toException(JsValue thrown) {
    List<JsValue> parts = Readings.elements(call("describe", thrown));
    return new JavaScriptException(
        (String) Readings.primitive(parts.get(0)),
        String.valueOf(Readings.primitive(parts.get(1))),
        (String) Readings.primitive(parts.get(2)),
        (String) Readings.primitive(parts.get(3)),
        (Throwable) Readings.opaque(parts.get(4)));
  }

  /** JavaScript gets the message alone. The exception stays out of its reach. */
  JsValue toError(Throwable thrown) {
    if (thrown instanceof JsThrow own) {
      return own.value();
    }
    Throwable reason =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    String message = reason.getMessage() != null ? reason.getMessage() : reason.toString();
    return call("error", message, new Opaque(reason));
  }
}
