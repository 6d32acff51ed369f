package dev.gyre.http.h2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the header blocks of one connection, which must come whole and in order. */
final class HpackDecoder {
  /** Four groups of seven bits hold every number that a limit here allows. */
  private static final int MOST_SHIFT = 21;

  private final FieldTable table = new FieldTable();

  int maxCapacity = FieldTable.DEFAULT_CAPACITY;

  int tableSize() {
    return table.size();
  }

  /**
   * The fields, or null if they come to more than {@code limit}. Even then the block is read to its
   * end, since later ones depend on what it adds to the table.
   */
  @Nullable List<Field> decode(ByteBuffer block, int limit) {
    List<Field> fields = new ArrayList<>();
    long size = 0;
    while (block.hasRemaining()) {
      int first = block.get() & 0xFF;
      if ((first & 0xE0) == 0x20) {
        resize(number(block, first, 5), size == 0);
        continue;
      }
      Field field = field(block, first);
      size += field.size();
      if (size <= limit) {
        fields.add(field);
      }
    }
    return size <= limit ? fields : null;
  }

  private void resize(int capacity, boolean atStart) {
    if (capacity > maxCapacity || !atStart) {
      throw Violation.compression("The header table is resized too late, or past its limit");
    }
    table.resize(capacity);
  }

  private Field field(ByteBuffer block, int first) {
    if ((first & 0x80) != 0) {
      return table.get(number(block, first, 7));
    }
    boolean remembered = (first & 0x40) != 0;
    int index = number(block, first, remembered ? 6 : 4);
    String name = index == 0 ? text(block) : table.get(index).name();
    Field field = new Field(name, text(block), (first & 0xF0) == 0x10);
    if (remembered) {
      table.add(field);
    }
    return field;
  }

  private static String text(ByteBuffer block) {
    int first = next(block);
    int size = number(block, first, 7);
    if (size > block.remaining()) {
      throw cutShort();
    }
    if ((first & 0x80) != 0) {
      return Huffman.decode(block, size);
    }
    byte[] bytes = new byte[size];
    block.get(bytes);
    return new String(bytes, ISO_8859_1);
  }

  private static int number(ByteBuffer block, int first, int prefixBits) {
    int full = (1 << prefixBits) - 1;
    int number = first & full;
    if (number < full) {
      return number;
    }
    for (int shift = 0; shift <= MOST_SHIFT; shift += 7) {
      int group = next(block);
      number += (group & 0x7F) << shift;
      if (group < 0x80) {
        return number;
      }
    }
    throw Violation.compression("A number in a header block is too large");
  }

  private static int next(ByteBuffer block) {
    if (!block.hasRemaining()) {
      throw cutShort();
    }
    return block.get() & 0xFF;
  }

  private static Violation cutShort() {
    return Violation.compression("A header block ends inside a field");
  }
}
