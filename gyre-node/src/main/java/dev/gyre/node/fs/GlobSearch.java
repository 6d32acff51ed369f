package dev.gyre.node.fs;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls.Entry;
import dev.gyre.node.access.AccessDeniedException;
import dev.gyre.node.path.Glob;
import dev.gyre.node.path.HostPaths;
import dev.gyre.node.path.PosixPaths;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code fs.glob} does. Like {@link TreeCopy}, it can stop for a verdict on each entry. */
public final class GlobSearch {
  private static final Pattern MAGIC = Pattern.compile("[*?\\[(]");

  /** A path that has matched the parts of a pattern before {@code rest}. */
  private record Visit(String path, int type, List<String> rest) {}

  private final ProgramFiles files;
  private final List<String> excluded;
  private final boolean filtered;
  private final boolean followsLinks;
  private final Deque<Visit> visits = new ArrayDeque<>();
  private final Set<Visit> seen = new HashSet<>();
  private final Map<String, Boolean> verdicts = new HashMap<>(Map.of("", true, "/", true));
  private final Map<String, Pattern> compiled = new HashMap<>();
  private final Map<String, Entry> found = new LinkedHashMap<>();

  public GlobSearch(
      ProgramFiles files,
      List<String> patterns,
      List<String> excluded,
      boolean filtered,
      boolean followsLinks) {
    this.followsLinks = followsLinks;
    this.files = files;
    this.excluded = excluded;
    this.filtered = filtered;
    for (String pattern : patterns) {
      for (String plain : pattern.isEmpty() ? List.<String>of() : Glob.expand(pattern)) {
        String root = plain.startsWith("/") ? "/" : "";
        visits.add(new Visit(root, FileStat.DIRECTORY, List.of(plain.split("/+", -1))));
      }
    }
  }

  /**
   * Takes the verdict on the last entry that it returned, null at first. Returns the next to judge,
   * or null at the end.
   */
  public @Nullable Entry advance(@Nullable Boolean verdict) {
    if (verdict != null) {
      verdicts.put(visits.element().path(), verdict);
    }
    while (!visits.isEmpty()) {
      Visit visit = visits.element();
      if (filtered && !verdicts.containsKey(visit.path())) {
        return new Entry(visit.path(), visit.type());
      }
      visits.remove();
      if (verdicts.getOrDefault(visit.path(), true) && !isExcluded(visit.path())) {
        expand(visit);
      }
    }
    return null;
  }

  /** Named from the working directory, unless their pattern was absolute. */
  public List<Entry> matches() {
    return List.copyOf(found.values());
  }

  private boolean isExcluded(String path) {
    return !path.isEmpty()
        && excluded.stream()
            .anyMatch(
                glob -> Glob.matches(glob.startsWith("/") ? files.absolute(path) : path, glob));
  }

  private void expand(Visit visit) {
    String here = visit.path().isEmpty() ? "." : visit.path();
    if (visit.rest().isEmpty()) {
      String path = PosixPaths.normalize(here);
      found.putIfAbsent(path, new Entry(path, visit.type()));
      return;
    }
    boolean linked = visit.type() == FileStat.SYMBOLIC_LINK;
    if ((linked ? files.typeOf(here, true) : visit.type()) != FileStat.DIRECTORY) {
      return;
    }
    String part = visit.rest().getFirst();
    List<String> later = visit.rest().subList(1, visit.rest().size());
    if (part.isEmpty() || part.equals(".")) {
      add(visit.path(), visit.type(), later);
    } else if (part.equals("**")) {
      add(visit.path(), visit.type(), later);
      for (Entry entry : Listing.orEmpty(files, here)) {
        boolean descends =
            entry.type() == FileStat.DIRECTORY
                || (followsLinks
                    && entry.type() == FileStat.SYMBOLIC_LINK
                    && leadsOnward(child(visit, entry.name())));
        if (!entry.name().startsWith(".") && (descends || later.isEmpty())) {
          add(child(visit, entry.name()), entry.type(), descends ? visit.rest() : later);
        }
      }
    } else if (MAGIC.matcher(part).find()) {
      Pattern names = compiled.computeIfAbsent(part, Glob::forName);
      for (Entry entry : Listing.orEmpty(files, here)) {
        if (names.matcher(entry.name()).matches()) {
          add(child(visit, entry.name()), entry.type(), later);
        }
      }
    } else {
      // A folder on the way need not be one that the program may look at.
      int type = files.typeOf(child(visit, part), false);
      if (type != 0 || (!later.isEmpty() && isPlainName(later.getFirst()))) {
        add(child(visit, part), type == 0 ? FileStat.DIRECTORY : type, later);
      }
    }
  }

  /**
   * Whether a link leads to a directory other than those on the way to it, which would be a circle.
   */
  private boolean leadsOnward(String link) {
    try {
      String target = files.realpath(link);
      String above = link;
      do {
        above = HostPaths.dirname(above);
        if (files.realpath(above).equals(target)) {
          return false;
        }
      } while (!above.equals(HostPaths.dirname(above)));
      return files.typeOf(link, true) == FileStat.DIRECTORY;
    } catch (SystemException | AccessDeniedException _) {
      return false;
    }
  }

  private static boolean isPlainName(String part) {
    return !part.isEmpty() && !part.equals(".") && !MAGIC.matcher(part).find();
  }

  private void add(String path, int type, List<String> rest) {
    Visit visit = new Visit(path, type, rest);
    if (seen.add(visit)) {
      Listing.requireWithinLimit(seen.size(), path);
      visits.add(visit);
    }
  }

  private static String child(Visit visit, String name) {
    return Directory.child(visit.path(), name);
  }
}
