package dev.gyre.node.decoder;

import dev.gyre.loop.ErrorCode;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import java.util.Arrays;
import java.util.List;

/** TextDecoder's state, and the table of system errors. */
public final class UtilBinding {
  private UtilBinding() {}

  public static void install(Exports exports) {
    exports.function("encodingName", a -> WebCharsets.nameOf(a.string(0)).orElse(null));
    exports.function("createDecoder", a -> new Opaque(StreamingDecoder.of(a.string(0), a.bool(1))));
    exports.function(
        "decode",
        a -> a.opaque(0, StreamingDecoder.class).decode(a.bytes(1), a.bool(2)).orElse(null));
    exports.function(
        "systemErrors",
        _ ->
            Arrays.stream(ErrorCode.values())
                .map(code -> List.of(code.errno(), List.of(code.name(), code.description())))
                .toList());
  }
}
