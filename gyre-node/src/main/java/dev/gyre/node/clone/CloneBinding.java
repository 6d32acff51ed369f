package dev.gyre.node.clone;

import dev.gyre.node.clone.wire.Tag;
import dev.gyre.node.clone.wire.WireInput;
import dev.gyre.node.clone.wire.WireOutput;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.CloneReader;
import dev.gyre.node.engine.CloneWriter;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.Packer;
import dev.gyre.node.engine.Parcel;
import java.util.List;

/** The structured clone: into parcels for messages, and into bytes for {@code v8.serialize}. */
public final class CloneBinding {
  private CloneBinding() {}

  public static void install(Exports exports) {
    exports.function(
        "packer", a -> new Opaque(new Packer(a.value(0), a.value(1), a.value(2), a.value(3))));
    exports.function("pack", a -> new Opaque(packer(a).pack(a.value(1), a.value(2))));
    exports.function("unpack", a -> packer(a).unpack(a.opaque(1, Parcel.class)));
    exports.procedure("mark", a -> Packer.Mark.valueOf(a.string(1)).putOn(a.value(0)));
    installWriter(exports);
    installReader(exports);
  }

  private static void installWriter(Exports exports) {
    exports.function("writer", a -> new Opaque(new CloneWriter(a.value(0))));
    exports.procedure(
        "writeViewsWith", a -> writer(a).writeViewsWith(a.isAbsent(1) ? null : a.value(1)));
    exports.procedure("writeTransferred", a -> writer(a).transfer(a.int64(1), a.value(2)));
    exports.procedure("writeValue", a -> writer(a).write(a.value(1)));
    exports.procedure("writeHeader", a -> output(a).tag(Tag.VERSION).varint(Tag.LATEST_VERSION));
    exports.procedure(
        "writeHalves",
        a -> output(a).varint(((long) a.int32(1) << 32) | Integer.toUnsignedLong(a.int32(2))));
    exports.procedure("writeDouble", a -> output(a).float64(a.number(1)));
    exports.procedure("writeBytes", a -> output(a).raw(a.bytes(1)));
    exports.function("release", a -> output(a).release());
  }

  private static void installReader(Exports exports) {
    exports.function("reader", a -> new Opaque(new CloneReader(a.bytes(0), a.value(1))));
    exports.procedure("readTransferred", a -> reader(a).transfer(a.int64(1), a.value(2)));
    exports.function("readValue", a -> reader(a).read());
    exports.procedure("readHeader", a -> input(a).header());
    exports.function("version", a -> input(a).version());
    exports.function(
        "readHalves",
        a -> {
          long value = input(a).varint();
          return List.of(value >>> 32, value & 0xFFFF_FFFFL);
        });
    exports.function("readDouble", a -> input(a).float64());
    exports.function("skip", a -> input(a).skip(a.int64(1)));
  }

  private static Packer packer(Arguments a) {
    return a.opaque(0, Packer.class);
  }

  private static CloneWriter writer(Arguments a) {
    return a.opaque(0, CloneWriter.class);
  }

  private static WireOutput output(Arguments a) {
    return writer(a).output();
  }

  private static CloneReader reader(Arguments a) {
    return a.opaque(0, CloneReader.class);
  }

  private static WireInput input(Arguments a) {
    return reader(a).input();
  }
}
