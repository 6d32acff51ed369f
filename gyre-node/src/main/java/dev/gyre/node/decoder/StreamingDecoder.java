package dev.gyre.node.decoder;

import dev.gyre.node.engine.IcuDecoder;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Decodes bytes that may arrive cut in the middle of a character, for TextDecoder. */
public interface StreamingDecoder {
  /** Empty if the decoder is fatal and the bytes are invalid. The rest of them is then dropped. */
  Optional<String> decode(ByteBuffer bytes, boolean isLast);

  /** {@code name} is one that {@link WebCharsets} gives. */
  static StreamingDecoder of(String name, boolean fatal) {
    return switch (name) {
      case "utf-8" -> new Utf8Decoder(fatal);
      case "iso-2022-jp" -> new Iso2022JpDecoder(fatal);
      case "gbk" -> new IcuDecoder("gb18030", fatal)::decode;
      case "utf-16le", "utf-16be", "gb18030", "big5", "euc-jp", "shift_jis", "euc-kr" ->
          new IcuDecoder(name, fatal)::decode;
      default -> new SingleByteDecoder(name, fatal);
    };
  }
}
