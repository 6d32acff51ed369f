package dev.gyre.node.path;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Node's rules for Windows paths: a device, and after it the rules of POSIX with either slash. */
public final class WindowsPaths {
  private static final Pattern DEVICE =
      Pattern.compile("[A-Za-z]:|//([.?](?=/))|//([^/]+)/+([^/]+)");
  private static final Pattern RESERVED =
      Pattern.compile("(?i)(CON|PRN|AUX|NUL|COM[1-9¹²³]|LPT[1-9¹²³]):.*");

  /**
   * A path with its slashes made forward ones.
   *
   * @param length how much of the text the device took
   */
  private record Split(String device, int length, String rest) {
    static Split of(String path) {
      String text = path.replace('\\', '/');
      Matcher device = DEVICE.matcher(text);
      if (!device.lookingAt()) {
        return new Split("", 0, text);
      }
      String name =
          device.group(2) == null ? device.group() : "//" + device.group(2) + "/" + device.group(3);
      return new Split(name, device.end(), text.substring(device.end()));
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
    String rest = PosixPaths.normalize(split.isAbsolute() ? "/" + split.rest : split.rest);
    // What was relative must not come out as a drive or a device.
    boolean couldMislead =
        split.device.isEmpty()
            && !split.isAbsolute()
            && (rest.matches("(?s)[A-Za-z]:.*")
                || split.rest.matches("(?s).*:(/.*)?")
                || RESERVED.matcher(split.rest).matches());
    return backwards((couldMislead ? "./" : split.device) + rest);
  }

  public static String join(List<String> paths) {
    List<String> given = paths.stream().filter(path -> !path.isEmpty()).toList();
    String joined = String.join("/", given);
    // Only the first part can start a network path.
    boolean isNetwork = !given.isEmpty() && given.getFirst().matches("(?s)[/\\\\]{2}[^/\\\\].*");
    return normalize(isNetwork ? joined : joined.replaceFirst("^[/\\\\]+", "/"));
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
    String[] source = from.replaceAll("^\\\\+|\\\\+$", "").split("\\\\", -1);
    String[] target = to.replaceAll("^\\\\+|\\\\+$", "").split("\\\\", -1);
    int shared = 0;
    while (shared < Math.min(source.length, target.length)
        && source[shared]
            .toLowerCase(Locale.ROOT)
            .equals(target[shared].toLowerCase(Locale.ROOT))) {
      source[shared] = target[shared++];
    }
    if (shared == 0) {
      return to;
    }
    return backwards(
        PosixPaths.relative("/" + String.join("/", source), "/" + String.join("/", target)));
  }

  /** The parts keep the slashes that they were written with. */
  public static PathParts parts(String path) {
    int root = Split.of(path).rootLength();
    String rest = path.substring(root).replaceFirst("[/\\\\]+\\z", "");
    int slash = Math.max(rest.lastIndexOf('/'), rest.lastIndexOf('\\'));
    return new PathParts(
        path.substring(0, root),
        path.substring(0, root + Math.max(slash, 0)),
        rest.substring(slash + 1));
  }

  /** Unlike {@link #parts}, it takes the name of a share for a last name. */
  public static String basename(String path, String suffix) {
    return path.equals(suffix)
        ? ""
        : PathParts.basename("/" + path.replace('\\', '/').replaceFirst("^[A-Za-z]:", ""), suffix);
  }

  private static String backwards(String path) {
    return path.replace('/', '\\');
  }
}
