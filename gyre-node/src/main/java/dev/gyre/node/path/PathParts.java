package dev.gyre.node.path;

/** A path, split before its last name. Trailing slashes belong to neither part. */
public record PathParts(String root, String dir, String base) {
  public static PathParts of(String path) {
    String root = path.startsWith("/") ? "/" : "";
    int end = path.length();
    while (end > 0 && path.charAt(end - 1) == '/') {
      end--;
    }
    int slash = path.lastIndexOf('/', end - 1);
    String dir = slash > 0 ? path.substring(0, slash) : root;
    return new PathParts(root, dir, path.substring(slash + 1, end));
  }

  /** As {@link #dir}, but never empty. POSIX lets a leading "//" differ from "/", so it stays. */
  public static String dirname(String path) {
    PathParts parts = of(path);
    if (parts.dir.equals("/") && path.startsWith("//") && !parts.base.isEmpty()) {
      return "//";
    }
    return parts.dir.isEmpty() ? "." : parts.dir;
  }

  /** The last name without {@code suffix}, which stays if it is that whole name. */
  public static String basename(String path, String suffix) {
    return basename(path, path, 0, suffix);
  }

  /**
   * {@code slashed} is the path with a slash for each separator, and for all before {@code start}.
   */
  static String basename(String path, String slashed, int start, String suffix) {
    if (path.equals(suffix)) {
      return "";
    }
    String base = of(slashed).base;
    if (suffix.length() > base.length()
        && suffix.length() <= path.length()
        && suffix.endsWith(base)) {
      // Node then keeps the slashes at the end.
      return path.substring(base.isEmpty() ? start : slashed.lastIndexOf(base));
    }
    boolean hasSuffix = base.length() > suffix.length() && base.endsWith(suffix);
    return hasSuffix ? base.substring(0, base.length() - suffix.length()) : base;
  }

  /** From the last dot on. The dot that starts a hidden file's name does not count. */
  public String ext() {
    int dot = base.lastIndexOf('.');
    return dot <= 0 || base.equals("..") ? "" : base.substring(dot);
  }

  public String name() {
    return base.substring(0, base.length() - ext().length());
  }
}
