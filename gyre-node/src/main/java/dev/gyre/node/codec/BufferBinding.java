package dev.gyre.node.codec;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.StringLimit;
import dev.gyre.node.errors.JsError;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Codecs, search and comparison for Buffer. */
public final class BufferBinding {
  private BufferBinding() {}

  public static void install(Exports exports) {
    for (Encoding encoding : Encoding.values()) {
      exports.value(encoding.name().toLowerCase(Locale.ROOT), codec(encoding));
    }
    exports.value("longestString", StringLimit.LONGEST);
    exports.function("utf8Length", a -> Utf8.byteLength(a.string(0)));
    exports.function("isUtf8", a -> Utf8.isValid(a.bytes(0)));
    exports.function("isAscii", a -> ByteSearch.isAscii(a.bytes(0)));
    exports.function("compare", a -> ByteSearch.compare(a.bytes(0), a.bytes(1)));
    exports.function("find", a -> ByteSearch.find(a.bytes(0), a.bytes(1), a.int32(2), a.int32(3)));
  }

  private static Exports codec(Encoding encoding) {
    Exports codec = new Exports();
    codec.value("name", encoding.name().toLowerCase(Locale.ROOT));
    codec.function("toBytes", a -> encoding.toBytes(a.string(0)));
    codec.function("toText", a -> encoding.toText(range(a)));
    codec.function("write", a -> encoding.write(maxLength -> a.string(3, maxLength), range(a)));
    return codec;
  }

  /** Reads the arguments (bytes, start, end). */
  private static ByteBuffer range(Arguments arguments) {
    ByteBuffer bytes = arguments.bytes(0);
    int start = arguments.int32(1);
    int end = arguments.int32(2);
    if (start < 0 || start > end || end > bytes.limit()) {
      throw JsError.rangeError("ERR_OUT_OF_RANGE", "Index out of range");
    }
    return bytes.limit(end).position(start);
  }
}
