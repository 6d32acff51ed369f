package dev.gyre.http.h2;

import dev.gyre.http.wire.Output;
import java.util.List;

/** Writes the header blocks of one connection, which must be sent in this order. */
final class HpackEncoder {
  private static final int UNCHANGED = Integer.MAX_VALUE;

  private final FieldTable table = new FieldTable();

  /** The least capacity since the last block. The peer must hear of it, to drop the same fields. */
  private int leastCapacity = UNCHANGED;

  private int ceiling = FieldTable.DEFAULT_CAPACITY;

  void setCeiling(int size) {
    ceiling = size;
    limitTable(table.capacity());
  }

  int tableSize() {
    return table.size();
  }

  /** Obeys the peer's SETTINGS_HEADER_TABLE_SIZE. */
  void limitTable(long allowed) {
    int capacity = (int) Math.min(allowed, ceiling);
    if (capacity != table.capacity()) {
      leastCapacity = Math.min(leastCapacity, capacity);
      table.resize(capacity);
    }
  }

  void encode(List<Field> fields, Output out) {
    if (leastCapacity != UNCHANGED) {
      number(0x20, 5, leastCapacity, out);
      if (table.capacity() != leastCapacity) {
        number(0x20, 5, table.capacity(), out);
      }
      leastCapacity = UNCHANGED;
    }
    for (Field field : fields) {
      encode(field, out);
    }
  }

  private void encode(Field field, Output out) {
    int found = table.find(field);
    if (found > 0 && !field.sensitive()) {
      number(0x80, 7, found, out);
      return;
    }
    int named = Math.abs(found);
    if (field.sensitive()) {
      number(0x10, 4, named, out);
    } else if (field.size() > table.capacity() / 2) {
      // It would push most others out.
      number(0x00, 4, named, out);
    } else {
      number(0x40, 6, named, out);
      table.add(field);
    }
    if (named == 0) {
      text(field.name(), out);
    }
    text(field.value(), out);
  }

  private static void text(String text, Output out) {
    int coded = Huffman.encodedSize(text);
    if (coded < text.length()) {
      number(0x80, 7, coded, out);
      Huffman.encode(text, out);
    } else {
      number(0x00, 7, text.length(), out);
      out.put(text);
    }
  }

  private static void number(int pattern, int prefixBits, int number, Output out) {
    int full = (1 << prefixBits) - 1;
    out.putByte(pattern | Math.min(number, full));
    if (number >= full) {
      int rest = number - full;
      for (; rest >= 0x80; rest >>>= 7) {
        out.putByte(rest | 0x80);
      }
      out.putByte(rest);
    }
  }
}
