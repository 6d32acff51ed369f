package dev.gyre.web;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A route's path: fixed segments, {@code :name} for any one, and at the end {@code *name}. */
record PathPattern(String text, List<String> parts) {
  static PathPattern of(String prefix, String path) {
    if (!path.startsWith("/")) {
      throw new IllegalArgumentException("A route's path starts with a slash: " + path);
    }
    List<String> parts =
        Arrays.stream((prefix + path).split("/", -1)).filter(part -> !part.isEmpty()).toList();
    String text = "/" + String.join("/", parts);
    Set<String> names = new HashSet<>();
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      boolean named = isOne(part) || isRest(part);
      boolean fits =
          named
              ? part.matches(":\\w+|\\*\\w*") && names.add(part.substring(1))
              : part.chars().noneMatch(c -> "{}*?".indexOf(c) >= 0);
      if (!fits || (isRest(part) && i < parts.size() - 1)) {
        throw new IllegalArgumentException(
            "Write a parameter as a whole segment with a name of its own, :name or at the end *name: "
                + text);
      }
    }
    return new PathPattern(text, parts);
  }

  static boolean isOne(String part) {
    return part.startsWith(":");
  }

  static boolean isRest(String part) {
    return part.startsWith("*");
  }

  boolean hasRest() {
    return !parts.isEmpty() && isRest(parts.getLast());
  }

  List<String> restOf(List<String> segments) {
    return segments.subList(parts.size() - 1, segments.size());
  }

  String valueOf(String name, List<String> segments) {
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      if (part.length() == name.length() + 1 && part.endsWith(name)) {
        if (isOne(part)) {
          return segments.get(i);
        }
        if (isRest(part)) {
          return String.join("/", restOf(segments));
        }
      }
    }
    throw new IllegalArgumentException("The route " + text + " has no parameter " + name);
  }
}
