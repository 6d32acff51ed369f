package dev.gyre.node.sqlite;

import dev.gyre.node.engine.Arguments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values on their way between SQLite and JavaScript. */
final class Cells {
  final List<@Nullable Object> values = new ArrayList<>();

  /** Takes these cells, then the kind of a value as {@code typeof} names it, then the value. */
  static void add(Arguments a) {
    a.opaque(0, Cells.class)
        .values
        .add(
            switch (a.string(1)) {
              case "number" -> a.number(2);
              case "string" -> a.string(2);
              case "bigint" -> Long.valueOf(a.string(2));
              default -> a.isAbsent(2) ? null : a.copyOfBytes(2);
            });
  }

  /** An integer is a list of its digits, which tells it from a float and keeps it exact. */
  static @Nullable Object forJavaScript(@Nullable Object value) {
    return value instanceof Integer || value instanceof Long ? List.of(value.toString()) : value;
  }
}
