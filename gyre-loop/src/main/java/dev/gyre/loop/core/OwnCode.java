package dev.gyre.loop.core;

import static java.util.stream.Collectors.joining;

import dev.gyre.loop.observe.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the program's frames from its libraries'. The program is what handed the loop its callback,
 * and what attached an observer, with all that shares the start of their package names.
 */
final class OwnCode {
  /** Under these, the third part of a package's name is the owner's. */
  private static final Set<String> SHARED_DOMAINS = Set.of("io.github", "com.github", "io.gitlab");

  private OwnCode() {}

  /**
   * The sites of one stack, innermost first, in which a library's no longer count as the program's.
   */
  static List<Site> mark(List<Site> stack, @Nullable Site attacher) {
    Set<String> roots = new HashSet<>();
    stack.reversed().stream()
        .filter(Site::isOwn)
        .findFirst()
        .ifPresent(site -> roots.add(rootOf(site)));
    if (attacher != null) {
      roots.add(rootOf(attacher));
    }
    return stack.stream()
        .map(
            site ->
                new Site(
                    site.function(),
                    site.file(),
                    site.line(),
                    site.isOwn() && roots.contains(rootOf(site))))
        .toList();
  }

  private static String rootOf(Site site) {
    List<String> path = List.of(site.file().split("/", -1));
    List<String> folders = path.subList(0, path.size() - 1);
    String domain = folders.stream().limit(2).collect(joining("."));
    return SHARED_DOMAINS.contains(domain)
        ? folders.stream().limit(3).collect(joining("."))
        : domain;
  }
}
