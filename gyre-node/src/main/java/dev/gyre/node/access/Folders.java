package dev.gyre.node.access;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Folders, and whether a path leads into one once its links are followed. */
final class Folders {
  /** Where Linux gives up with ELOOP. */
  private static final int MAX_LINKS = 40;

  private final List<Path> roots;
  private final List<String> prefixes;

  /** With {@code hasWildcards}, a last name that ends in * stands for all that start like it. */
  Folders(List<Path> folders, boolean hasWildcards) {
    List<Path> all = folders.stream().map(folder -> resolved(folder.toAbsolutePath())).toList();
    Predicate<Path> isOpenEnded = path -> hasWildcards && path.toString().endsWith("*");
    roots = all.stream().filter(isOpenEnded.negate()).toList();
    prefixes =
        all.stream()
            .filter(isOpenEnded)
            .map(path -> path.toString().replaceFirst("\\*$", ""))
            .toList();
  }

  boolean contain(String absolutePath) {
    try {
      Path real = resolved(Path.of(absolutePath));
      return roots.stream().anyMatch(real::startsWith)
          || prefixes.stream().anyMatch(real.toString()::startsWith);
    } catch (InvalidPathException | UncheckedIOException _) {
      return false;
    }
  }

  /**
   * Name by name, as the kernel does. toRealPath() fails for a file that is yet to be made, and a
   * link to one decides where it is made.
   */
  private static Path resolved(Path path) {
    Deque<Path> names = new ArrayDeque<>();
    path.forEach(names::add);
    Path at = path.getRoot() == null ? path : path.getRoot();
    for (int links = 0; !names.isEmpty(); ) {
      Path next = at.resolve(names.remove()).normalize();
      if (!Files.isSymbolicLink(next)) {
        at = next;
        continue;
      }
      Path target = targetOf(next, ++links);
      for (int i = target.getNameCount() - 1; i >= 0; i--) {
        names.addFirst(target.getName(i));
      }
      at = target.getRoot() == null ? at : target.getRoot();
    }
    return at;
  }

  private static Path targetOf(Path link, int linksSoFar) {
    try {
      if (linksSoFar > MAX_LINKS) {
        throw new IOException("Too many links in a row: " + link);
      }
      return Files.readSymbolicLink(link);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
