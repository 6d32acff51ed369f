package dev.gyre.web;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The decoded names and values of a query or a form. What is missing or unfit is a 400. */
public final class Parameters {
  private static final int MOST = 1000;

  private final String kind;
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  /** Each character of {@code encoded} stands for one byte. */
  Parameters(String kind, String encoded) {
    this.kind = kind;
    String[] pairs = encoded.split("&", MOST + 1);
    if (pairs.length > MOST) {
      throw new WebException(400, "A request can have at most " + MOST + " " + kind + "s");
    }
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      String name = Percent.decode(parts[0], true);
      String value = parts.length == 1 ? "" : Percent.decode(parts[1], true);
      if (name == null || value == null) {
        throw unfit(kind, parts[0], "is not percent-encoded UTF-8");
      }
      if (!pair.isEmpty()) {
        values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value);
      }
    }
  }

  /** The first value of this name. */
  public Optional<String> get(String name) {
    return all(name).stream().findFirst();
  }

  public List<String> all(String name) {
    return List.copyOf(values.getOrDefault(name, List.of()));
  }

  public String required(String name) {
    return get(name).orElseThrow(() -> unfit(kind, name, "is missing"));
  }

  /** The first value as a whole number, or {@code otherwise} if there is none. */
  public long getLong(String name, long otherwise) {
    return get(name).map(value -> number(kind, name, value)).orElse(otherwise);
  }

  /** In the order in which they first came. */
  public Set<String> names() {
    return Collections.unmodifiableSet(values.keySet());
  }

  @Override
  public String toString() {
    return values.toString();
  }

  static long number(String kind, String name, String value) {
    try {
      return Long.parseLong(value);
    } catch (NumberFormatException malformed) {
      throw unfit(kind, name, "must be a whole number");
    }
  }

  private static WebException unfit(String kind, String name, String how) {
    return new WebException(400, "The " + kind + " \"" + name + "\" " + how);
  }
}
