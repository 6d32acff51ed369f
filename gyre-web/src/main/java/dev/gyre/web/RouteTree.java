package dev.gyre.web;

import dev.gyre.http.Handler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes by segment, so that finding one takes no longer when there are many. */
final class RouteTree {
  /**
   * One method on one pattern, inside its filters.
   *
   * @param otherMethods answers the methods that the path lacks, inside the same filters
   */
  record Route(String method, PathPattern pattern, Handler handler, Handler otherMethods) {}

  private final Map<String, RouteTree> fixed = new HashMap<>();
  private final Map<String, Route> byMethod = new LinkedHashMap<>();
  private @Nullable RouteTree anyOne;
  private @Nullable RouteTree anyRest;

  /** The decoded segments of a path, without a last empty one. Null if it is malformed. */
  static @Nullable List<String> segmentsOf(String path) {
    List<String> segments = new ArrayList<>();
    for (int from = 1, to; from < path.length(); from = to + 1) {
      int slash = path.indexOf('/', from);
      to = slash < 0 ? path.length() : slash;
      String segment = Percent.decode(path.substring(from, to), false);
      if (segment == null) {
        return null;
      }
      segments.add(segment);
    }
    return segments;
  }

  void add(Route route) {
    RouteTree node = this;
    for (String part : route.pattern.parts()) {
      node = node.branchFor(part);
    }
    Route earlier = node.byMethod.putIfAbsent(route.method, route);
    if (earlier != null) {
      throw new IllegalArgumentException(
          "Two routes take the same requests: %s %s and %s"
              .formatted(route.method, earlier.pattern.text(), route.pattern.text()));
    }
  }

  @Nullable Route find(String method, List<String> segments) {
    return search(
        segments,
        0,
        routes -> {
          Route route = routes.get(method);
          return route == null && method.equals("HEAD") ? routes.get("GET") : route;
        });
  }

  /** The routes of any method that match. */
  List<Route> all(List<String> segments) {
    List<Route> found = new ArrayList<>();
    search(
        segments,
        0,
        routes -> {
          found.addAll(routes.values());
          return null;
        });
    return found;
  }

  /** A fixed segment goes before a parameter, and that before the rest. */
  private @Nullable Route search(
      List<String> segments, int depth, Function<Map<String, Route>, @Nullable Route> choice) {
    Route found;
    if (depth == segments.size()) {
      found = choice.apply(byMethod);
    } else {
      String segment = segments.get(depth);
      RouteTree next = fixed.get(segment);
      found = next == null ? null : next.search(segments, depth + 1, choice);
      if (found == null && anyOne != null && isName(segment)) {
        found = anyOne.search(segments, depth + 1, choice);
      }
    }
    if (found == null && anyRest != null && arePlain(segments.subList(depth, segments.size()))) {
      found = choice.apply(anyRest.byMethod);
    }
    return found;
  }

  /**
   * Otherwise one path would have two spellings, and the second could go round a group's filter.
   */
  private static boolean arePlain(List<String> segments) {
    return segments.stream().allMatch(segment -> isName(segment) && !segment.contains("/"));
  }

  private static boolean isName(String segment) {
    return !segment.isEmpty() && !segment.equals(".") && !segment.equals("..");
  }

  private RouteTree branchFor(String part) {
    if (PathPattern.isOne(part)) {
      anyOne = anyOne != null ? anyOne : new RouteTree();
      return anyOne;
    }
    if (PathPattern.isRest(part)) {
      anyRest = anyRest != null ? anyRest : new RouteTree();
      return anyRest;
    }
    return fixed.computeIfAbsent(part, _ -> new RouteTree());
  }
}
