package dev.gyre.node.path;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Combines paths by Node's rules, which keep trailing slashes and accept any character. */
public final class PosixPaths {
  private PosixPaths() {}

  public static String normalize(String path) {
    String body = String.join("/", segments(path));
    if (path.startsWith("/") && body.isEmpty()) {
      return "/";
    }
    return (path.startsWith("/") ? "/" : "")
        + (body.isEmpty() ? "." : body)
        + (path.endsWith("/") ? "/" : "");
  }

  public static String join(List<String> paths) {
    return normalize(paths.stream().filter(path -> !path.isEmpty()).collect(joining("/")));
  }

  /** Where a walk ends that starts in the absolute directory {@code base} and takes each path. */
  public static String resolve(String base, List<String> paths) {
    String walk = base;
    for (String path : paths) {
      walk = path.startsWith("/") ? path : walk + "/" + path;
    }
    return "/" + String.join("/", segments(walk));
  }

  /** The way from one absolute path to another. */
  public static String relative(String from, String to) {
    List<String> source = segments(from);
    List<String> target = segments(to);
    int shared = 0;
    while (shared < Math.min(source.size(), target.size())
        && source.get(shared).equals(target.get(shared))) {
      shared++;
    }
    List<String> way = new ArrayList<>(Collections.nCopies(source.size() - shared, ".."));
    way.addAll(target.subList(shared, target.size()));
    return String.join("/", way);
  }

  /** The names that remain once "." and ".." are applied. A relative path may start with "..". */
  private static List<String> segments(String path) {
    List<String> kept = new ArrayList<>();
    for (String name : path.split("/", -1)) {
      if (!name.equals("..")) {
        if (!name.isEmpty() && !name.equals(".")) {
          kept.add(name);
        }
      } else if (!kept.isEmpty() && !kept.getLast().equals("..")) {
        kept.removeLast();
      } else if (!path.startsWith("/")) {
        kept.add(name);
      }
    }
    return kept;
  }
}
