package dev.gyre.http;

import dev.gyre.http.wire.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Header or trailer fields, immutable, in their order and with the case they were given in. Looking
 * one up ignores case. Each character is one byte on the wire (Latin-1), as in Node.
 *
 * <p>Whatever adds a field throws IllegalArgumentException if its name is not a token, or if its
 * value has CR, LF, another control character or one above U+00FF.
 */
public final class Headers {
  static final Headers NONE = new Headers(Fields.NONE);

  final Fields fields;

  Headers(Fields fields) {
    this.fields = fields;
  }

  /** From a name, its value, the next name, and so on. */
  public static Headers of(String... namesAndValues) {
    return new Headers(Fields.NONE.plus(namesAndValues));
  }

  /** The value of the first field of this name. */
  public Optional<String> get(String name) {
    int field = fields.indexOf(name, 0);
    return field < 0 ? Optional.empty() : Optional.of(fields.value(field));
  }

  /** The value of each field of this name. */
  public List<String> all(String name) {
    List<String> values = new ArrayList<>();
    for (int field = fields.indexOf(name, 0); field >= 0; field = fields.indexOf(name, field + 1)) {
      values.add(fields.value(field));
    }
    return List.copyOf(values);
  }

  /** Those values, split at commas: for a list of tokens, such as Connection. */
  public List<String> tokens(String name) {
    return List.copyOf(fields.elements(name));
  }

  /** Whether {@link #tokens} has this one, in any case. */
  public boolean hasToken(String name, String token) {
    return fields.hasElement(name, token);
  }

  public int size() {
    return fields.size();
  }

  public String name(int index) {
    return fields.name(Objects.checkIndex(index, size()));
  }

  public String value(int index) {
    return fields.value(Objects.checkIndex(index, size()));
  }

  /** Gives each name and value, in order. */
  public void forEach(BiConsumer<? super String, ? super String> action) {
    for (int field = 0; field < size(); field++) {
      action.accept(name(field), value(field));
    }
  }

  /** These headers, with one field of this name in place of any. */
  public Headers with(String name, String value) {
    return new Headers(fields.without(name).plus(name, value));
  }

  /** These headers and one more, even if its name is among them: for Set-Cookie. */
  public Headers plus(String name, String value) {
    return new Headers(fields.plus(name, value));
  }

  public Headers without(String name) {
    return new Headers(fields.without(name));
  }

  /** Whether both have the same fields, in the same order and case. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Headers && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** One line for each field. */
  @Override
  public String toString() {
    return IntStream.range(0, size())
        .mapToObj(field -> name(field) + ": " + value(field))
        .collect(Collectors.joining("\n"));
  }
}
