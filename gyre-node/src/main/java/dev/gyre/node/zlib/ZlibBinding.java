package dev.gyre.node.zlib;

import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.spi.NamedWork;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.OptionalLibrary;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compression. A codec that is never closed is freed by the collector. */
public final class ZlibBinding {
  private ZlibBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function(
        "compressor",
        a ->
            new Opaque(
                new Compressor(
                    Format.valueOf(a.string(0)),
                    a.int32(2),
                    a.int32(3),
                    a.int32(4),
                    a.copyOfBytes(1))));
    exports.function(
        "decompressor",
        a -> new Opaque(new Decompressor(Format.valueOf(a.string(0)), a.copyOfBytes(1))));
    exports.function(
        "brotliCompressor",
        a -> new Opaque(new BrotliCompressor(a.int32(0), a.int32(1), a.int32(2))));
    exports.function("brotliDecompressor", _ -> new Opaque(new BrotliDecompressor()));
    exports.function("zstd", ZlibBinding::zstd);
    exports.procedure("feed", a -> codec(a).feed(a.copyOfBytes(1), a.int32(2)));
    exports.function("step", a -> step(codec(a), a.int32(1)));
    exports.procedure("stepOnPool", a -> stepOnPool(host, a));
    exports.procedure(
        "configure", a -> a.opaque(0, Compressor.class).configure(a.int32(1), a.int32(2)));
    exports.procedure("reset", a -> codec(a).restart());
    exports.procedure("close", a -> codec(a).close());
    exports.function("crc32", a -> Crc32.update(a.int64(1), a.bytes(0)));
  }

  /** (compresses, the numbers and values of parameters by turns, dictionary, pledged size) */
  private static Opaque zstd(Arguments a) {
    OptionalLibrary.require(
        "zstd", "com/github/luben/zstd/Zstd.class", "com.github.luben:zstd-jni");
    Map<Integer, Integer> parameters = new LinkedHashMap<>();
    for (ByteBuffer pairs = a.bytes(1).order(ByteOrder.nativeOrder()); pairs.hasRemaining(); ) {
      parameters.put(pairs.getInt(), pairs.getInt());
    }
    return new Opaque(ZstdCodec.of(a.bool(0), parameters, a.copyOfBytes(2), a.int64(3)));
  }

  /** (codec, the most output, callback) */
  private static void stepOnPool(Host host, Arguments a) {
    Codec codec = codec(a);
    int maxOutput = a.int32(1);
    host.reply(
        host.loop.queueWork(
            new NamedWork<>(WorkKind.USER, "zlib", null, () -> step(codec, maxOutput))),
        a.value(2),
        step -> step);
  }

  private static List<Object> step(Codec codec, int maxOutput) {
    try {
      Codec.Step step = codec.step(maxOutput);
      return List.of(step.output(), step.hasMore(), step.unused(), step.hasEnded());
    } catch (ZlibException failure) {
      throw new JsError(JsError.Type.ERROR, String.valueOf(failure.getMessage()))
          .with("errno", failure.errno())
          .with("code", failure.code());
    }
  }

  private static Codec codec(Arguments a) {
    return a.opaque(0, Codec.class);
  }
}
