package dev.gyre.node.path;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Node's rules for Windows paths: a device, and after it the rules of POSIX with either slash. */
public final class WindowsPaths {
  private static final Pattern DEVICE = Pattern.compile("[A-Za-z]:|//([^/]+)/+([^/]+)");
  private static final String RESERVED = "(?i:CON|PRN|AUX|NUL|COM[1-9¹²³]|LPT[1-9¹²³])";
  private static final Pattern RESERVED_DEVICE = Pattern.compile("(//[.?]/)?(" + RESERVED + ":)");

  /**
   * A path with its slashes made forward ones.
   *
   * @param length how much of the text the device took
   */
  private record Split(String device, int length, String rest) {
    /** Takes what follows "//./" or "//?/" for the name of a share. */
    static Split literal(String path) {
      String text = path.replace('\\', '/');
      Matcher device = DEVICE.matcher(text);
      if (!device.lookingAt()) {
        return new Split("", 0, text);
      }
      String name =
          device.group(1) == null ? device.group() : "//" + device.group(1) + "/" + device.group(2);
      return new Split(name, device.end(), text.substring(device.end()));
    }

    static Split of(String path) {
      Split split = literal(path);
      return split.device.startsWith("//./") || split.device.startsWith("//?/")
          ? new Split(split.device.substring(0, 3), 3, path.substring(3).replace('\\', '/'))
          : split;
    }

    boolean isAbsolute() {
      return rest.startsWith("/") || device.startsWith("/");
    }

    int rootLength() {
      return length + (rest.startsWith("/") ? 1 : 0);
    }
  }

  private WindowsPaths() {}

  public static boolean isAbsolute(String path) {
    return Split.of(path).isAbsolute();
  }

  public static String normalize(String path) {
    Split split = Split.of(path);
    Matcher reserved = RESERVED_DEVICE.matcher(path.replace('\\', '/'));
    if (reserved.lookingAt()) {
      String rest = path.substring(reserved.end()).replace('\\', '/');
      return backwards(
          reserved.group(1) == null
              ? "./" + reserved.group() + relativeForm(rest)
              : "//?/" + reserved.group(2) + PosixPaths.normalize("/" + rest));
    }
    String rest = PosixPaths.normalize(split.isAbsolute() ? "/" + split.rest : split.rest);
    // What was relative must not come out as a drive or a device.
    boolean couldMislead =
        split.device.isEmpty()
            && !split.isAbsolute()
            && path.length() > 1
            && (rest.matches("(?s)[A-Za-z]:.*")
                || split.rest.matches("(?s).*:(/.*)?|" + RESERVED + "."));
    return backwards((couldMislead ? "./" : split.device) + rest);
  }

  private static String relativeForm(String path) {
    return PosixPaths.normalize(path.isEmpty() ? "." : "./" + path);
  }

  public static String join(List<String> paths) {
    List<String> given = paths.stream().filter(path -> !path.isEmpty()).toList();
    String joined = String.join("\\", given);
    // Only the first part can start a network path.
    boolean isNetwork = !given.isEmpty() && given.getFirst().matches("(?s)[/\\\\]{2}[^/\\\\].*");
    String path = isNetwork ? joined : joined.replaceFirst("^[/\\\\]{2,}", "\\\\");
    // A reserved device among the names must not be cancelled by a ".." after it.
    return path.matches("(?s)(.*\\\\)?" + RESERVED + ":.*") ? backwards(path) : normalize(path);
  }

  public static String resolve(String cwd, List<String> paths) {
    List<String> all = new ArrayList<>(paths);
    all.addFirst(cwd);
    String device = "";
    List<String> steps = new ArrayList<>();
    boolean isRooted = false;
    for (String path : all.reversed()) {
      Split split = Split.of(path);
      device = device.isEmpty() ? split.device : device;
      if (!isRooted && (split.device.isEmpty() || split.device.equalsIgnoreCase(device))) {
        steps.addFirst(split.rest);
        isRooted = split.isAbsolute();
      }
    }
    return backwards(device + PosixPaths.resolve("/", steps));
  }

  /** The way from one resolved path to another. */
  public static String relative(String from, String to) {
    // Where lower case changes a path's length, Node also counts the empty names at its start.
    boolean keepsRoot = from.indexOf('İ') >= 0 || to.indexOf('İ') >= 0;
    String trimmed = keepsRoot ? "\\\\\\z" : "^\\\\+|\\\\+\\z";
    List<String> source = List.of(from.replaceAll(trimmed, "").split("\\\\", -1));
    List<String> target = List.of(to.replaceAll(trimmed, "").split("\\\\", -1));
    int shared = 0;
    while (shared < Math.min(source.size(), target.size())
        && source
            .get(shared)
            .toLowerCase(Locale.ROOT)
            .equals(target.get(shared).toLowerCase(Locale.ROOT))) {
      shared++;
    }
    if (shared == 0) {
      return keepsRoot ? to : acrossRoots(source, target, to);
    }
    List<String> way = new ArrayList<>(Collections.nCopies(source.size() - shared, ".."));
    way.addAll(target.subList(shared, target.size()));
    boolean keepsEnd = !keepsRoot && shared == source.size() && !way.isEmpty() && to.endsWith("\\");
    return String.join("\\", way) + (keepsEnd ? "\\" : "");
  }

  /** The parts keep the slashes that they were written with. */
  public static PathParts parts(String path) {
    int root = Split.literal(path).rootLength();
    String rest = path.substring(root).replaceFirst("[/\\\\]+\\z", "");
    int slash = Math.max(rest.lastIndexOf('/'), rest.lastIndexOf('\\'));
    return new PathParts(
        path.substring(0, root),
        path.substring(0, root + Math.max(slash, 0)),
        rest.substring(slash + 1));
  }

  /** Unlike {@link #parts}, it takes the name of a share for a last name. */
  public static String basename(String path, String suffix) {
    int drive = path.matches("(?s)[A-Za-z]:.*") ? 2 : 0;
    return PathParts.basename(
        path, "/".repeat(drive) + path.substring(drive).replace('\\', '/'), drive, suffix);
  }

  /**
   * There is no way between two devices, so the target stays whole. But where one path's text
   * starts the other's, as a bare root's does, Node climbs out of the source.
   */
  private static String acrossRoots(List<String> source, List<String> target, String to) {
    String start = String.join("\\", source);
    String end = String.join("\\", target);
    if (!start.regionMatches(true, 0, end, 0, Math.min(start.length(), end.length()))) {
      return to;
    }
    return String.join("\\", Collections.nCopies(start.isEmpty() ? 0 : source.size(), "..")) + end;
  }

  private static String backwards(String path) {
    return path.replace('/', '\\');
  }
}
