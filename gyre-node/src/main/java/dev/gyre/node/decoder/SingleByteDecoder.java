package dev.gyre.node.decoder;

import dev.gyre.node.engine.IcuDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The encodings with one byte for each character, by the tables of the Encoding Standard. */
final class SingleByteDecoder implements StreamingDecoder {
  private static final char NONE = '\ufffd';
  private static final Map<String, char[]> TABLES = new ConcurrentHashMap<>();

  private final char[] table;
  private final boolean fatal;

  SingleByteDecoder(String name, boolean fatal) {
    table = TABLES.computeIfAbsent(name, SingleByteDecoder::tableOf);
    this.fatal = fatal;
  }

  @Override
  public Optional<String> decode(ByteBuffer bytes, boolean isLast) {
    char[] units = new char[bytes.remaining()];
    for (int at = 0; at < units.length; at++) {
      units[at] = table[bytes.get() & 0xFF];
    }
    return Optional.of(new String(units)).filter(text -> !fatal || text.indexOf(NONE) < 0);
  }

  private static char[] tableOf(String name) {
    byte[] all = new byte[256];
    for (int code = 0; code < all.length; code++) {
      all[code] = (byte) code;
    }
    // The JDK has the commonest at less cost, and one that ICU lacks.
    String base =
        switch (name) {
          case "windows-1252", "iso-8859-16" -> new String(all, Charset.forName(name));
          case "x-user-defined" -> String.valueOf(NONE).repeat(all.length);
          default -> new IcuDecoder(name, false).decode(ByteBuffer.wrap(all), true).orElseThrow();
        };
    char[] table = base.toCharArray();
    for (int code = 0; code < table.length; code++) {
      table[code] = code < 0x80 ? (char) code : amended(name, code, table[code]);
    }
    return table;
  }

  /** Where the standard differs from the vendors' tables. */
  private static char amended(String name, int code, char vendors) {
    return switch (name) {
      case "x-user-defined" -> (char) (0xF700 + code);
      case "koi8-u" -> code == 0xAE ? '\u045e' : code == 0xBE ? '\u040e' : vendors;
      case "windows-874" -> Character.getType(vendors) == Character.PRIVATE_USE ? NONE : vendors;
      case "windows-1252" -> vendors == NONE ? (char) code : vendors;
      case "windows-1253" -> code == 0xAA ? NONE : vendors;
      case "windows-1255" -> code == 0xCA ? '\u05ba' : vendors;
      default -> vendors;
    };
  }
}
