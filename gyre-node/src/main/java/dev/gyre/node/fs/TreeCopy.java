package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls.Entry;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.path.HostPaths;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code fs.cp} does. A filter is JavaScript and cannot run on the pool, so the copy can stop
 * before each entry for its verdict.
 */
public final class TreeCopy {
  /** Node's options of the same names. */
  public record Options(
      boolean dereference,
      boolean errorOnExist,
      boolean force,
      boolean preserveTimestamps,
      boolean recursive,
      boolean verbatimSymlinks,
      int mode,
      boolean filtered) {}

  private sealed interface Step {}

  private record Copy(String from, String to, boolean root) implements Step {}

  /** Comes after a directory's entries, which its permissions might not let in. */
  private record Seal(String directory, int permissions) implements Step {}

  private static final int PERMISSIONS = 07777;

  private final ProgramFiles files;
  private final Options options;
  private final Deque<Step> steps = new ArrayDeque<>();

  public TreeCopy(ProgramFiles files, String from, String to, Options options) {
    this.files = files;
    this.options = options;
    steps.push(new Copy(from, to, true));
  }

  /**
   * Takes the verdict on the last source and destination that it returned, null at first. Returns
   * the next two to judge, or null at the end.
   */
  public @Nullable List<String> advance(@Nullable Boolean verdict) {
    for (Boolean accepted = verdict; !steps.isEmpty(); accepted = null) {
      if (options.filtered() && accepted == null && steps.peek() instanceof Copy next) {
        return List.of(next.from(), next.to());
      }
      switch (steps.pop()) {
        case Seal seal -> files.chmod(seal.directory(), seal.permissions());
        case Copy copy -> {
          if (accepted == null || accepted) {
            copy(copy.from(), copy.to(), copy.root());
          }
        }
      }
    }
    return null;
  }

  private void copy(String from, String to, boolean root) {
    FileStat source = options.dereference() ? files.stat(from) : files.lstat(from);
    FileStat existing = files.find(to, options.dereference());
    if (existing != null) {
      requireReplaceable(source, existing, from, to);
    }
    if (root && isDirectory(source)) {
      requireOutside(from, to);
    }
    if (isDirectory(source) && !options.recursive()) {
      String detail = from + " is a directory (not copied)";
      throw Refusals.of(
          "ERR_FS_EISDIR", "Path is a directory", "cp", ErrorCode.EISDIR, detail, from);
    }
    if (root && existing == null && !HostPaths.dirname(to).equals(".")) {
      ensureParent(to);
    }
    switch (source.mode() & FileStat.TYPE_MASK) {
      case FileStat.DIRECTORY -> copyDirectory(source, from, to, existing != null);
      case FileStat.SYMBOLIC_LINK -> copyLink(from, to, existing);
      case FileStat.SOCKET -> throw invalid("SOCKET", "Cannot copy a socket file", from, to);
      case FileStat.FIFO -> throw invalid("FIFO_PIPE", "Cannot copy a FIFO pipe", from, to);
      default -> copyFile(source, from, to, existing != null);
    }
  }

  private void ensureParent(String path) {
    String parent = HostPaths.dirname(path);
    if (files.typeOf(parent, true) != FileStat.DIRECTORY) {
      Creation.withParents(files, parent, 0777);
    }
  }

  private void copyDirectory(FileStat source, String from, String to, boolean exists) {
    if (!exists) {
      files.mkdir(to, 0700);
      // The class path is read-only, which a copy of it has no reason to be.
      steps.push(new Seal(to, source.inode() == 0 ? 0755 : source.mode() & PERMISSIONS));
    }
    for (Entry entry : Listing.of(files, from).reversed()) {
      steps.push(new Copy(join(from, entry.name()), join(to, entry.name()), false));
    }
  }

  private void copyFile(FileStat source, String from, String to, boolean exists) {
    if (exists && !options.force()) {
      if (options.errorOnExist()) {
        String detail = to + " already exists";
        throw refusal("EEXIST", "Target already exists", ErrorCode.EEXIST, detail, to);
      }
      return;
    }
    if (exists) {
      files.unlink(to);
    }
    files.copyFile(from, to, options.mode());
    if (options.preserveTimestamps()) {
      files.utimes(to, source.accessed(), source.modified());
    }
  }

  private void copyLink(String from, String to, @Nullable FileStat existing) {
    String target = options.verbatimSymlinks() ? files.readlink(from) : targetOf(from);
    if (existing != null && (existing.mode() & FileStat.TYPE_MASK) == FileStat.SYMBOLIC_LINK) {
      String replaced = targetOf(to);
      if (!target.equals(replaced) && files.typeOf(from, true) == FileStat.DIRECTORY) {
        if (isWithin(replaced, target)) {
          throw intoItself(target, replaced);
        }
        if (isWithin(target, replaced)) {
          String summary = "Cannot overwrite symlink in subdirectory of self";
          throw invalid("SYMLINK_TO_SUBDIRECTORY", summary, target, replaced);
        }
      }
      files.unlink(to);
    }
    files.symlink(target, to);
  }

  private String targetOf(String link) {
    return HostPaths.resolve(files.absolute(HostPaths.dirname(link)), files.readlink(link));
  }

  private static void requireReplaceable(FileStat source, FileStat old, String from, String to) {
    if (source.inode() != 0 && source.inode() == old.inode() && source.device() == old.device()) {
      String detail = "src and dest cannot be the same";
      throw refusal("EINVAL", "Invalid src or dest", ErrorCode.EINVAL, detail, to);
    }
    if (isDirectory(source) && !isDirectory(old)) {
      String summary = "Cannot overwrite non-directory with directory";
      String detail = "cannot overwrite non-directory " + to + " with directory " + from;
      throw refusal("DIR_TO_NON_DIR", summary, ErrorCode.EISDIR, detail, to);
    }
    if (!isDirectory(source) && isDirectory(old)) {
      String summary = "Cannot overwrite directory with non-directory";
      String detail = "cannot overwrite directory " + to + " with non-directory " + from;
      throw refusal("NON_DIR_TO_DIR", summary, ErrorCode.ENOTDIR, detail, to);
    }
  }

  /** A copy inside its source would never end. */
  private void requireOutside(String from, String to) {
    String nearest = files.absolute(to);
    while (files.find(nearest, true) == null && !HostPaths.dirname(nearest).equals(nearest)) {
      nearest = HostPaths.dirname(nearest);
    }
    if (isWithin(files.realpath(nearest), files.realpath(from))) {
      throw intoItself(from, to);
    }
  }

  private static boolean isWithin(String path, String directory) {
    return HostPaths.isWithin(path, directory);
  }

  private static boolean isDirectory(FileStat stat) {
    return (stat.mode() & FileStat.TYPE_MASK) == FileStat.DIRECTORY;
  }

  private static String join(String directory, String name) {
    return directory.contains("..")
        ? Directory.child(directory, name)
        : HostPaths.join(directory, name);
  }

  private static JsError intoItself(String from, String to) {
    String detail = "cannot copy " + from + " to a subdirectory of self " + to;
    return refusal("EINVAL", "Invalid src or dest", ErrorCode.EINVAL, detail, to);
  }

  private static JsError invalid(String code, String summary, String from, String to) {
    return refusal(code, summary, ErrorCode.EINVAL, "cannot copy " + from + " to " + to, to);
  }

  private static JsError refusal(
      String code, String summary, ErrorCode cause, String detail, String path) {
    return Refusals.of("ERR_FS_CP_" + code, summary, "cp", cause, detail, path);
  }
}
