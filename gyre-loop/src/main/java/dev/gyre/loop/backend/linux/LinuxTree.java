package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static dev.gyre.loop.backend.linux.LinuxFiles.cString;
import static dev.gyre.loop.backend.linux.LinuxFiles.onPath;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.backend.TreeCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Directories and links through libc. */
final class LinuxTree implements TreeCalls {
  static final LinuxTree INSTANCE = new LinuxTree();

  private static final CFunction MKDIR = CFunction.returningInt("mkdir");
  private static final CFunction RMDIR = CFunction.returningInt("rmdir");
  private static final CFunction UNLINK = CFunction.returningInt("unlink");
  private static final CFunction RENAME = CFunction.returningInt("rename");
  private static final CFunction LINK = CFunction.returningInt("link");
  private static final CFunction SYMLINK = CFunction.returningInt("symlink");
  private static final CFunction READLINK = CFunction.returningLong("readlink");
  private static final CFunction REALPATH = CFunction.failingWithNull("realpath");

  private static final CFunction UMASK = CFunction.returningInt("umask");

  private static final int PATH_MAX = 4096;

  private LinuxTree() {}

  @Override
  public Cursor opendir(String path) {
    return new LinuxDirectory(LinuxFiles.open(path, OpenFlags.DIRECTORY, 0, "opendir"));
  }

  @Override
  public void mkdir(String path, int permissions) {
    onPath(MKDIR, "mkdir", path, permissions, 0);
  }

  @Override
  public int umask(int mask) {
    return (int) UMASK.call(mask);
  }

  @Override
  public void rmdir(String path) {
    onPath(RMDIR, "rmdir", path, 0, 0);
  }

  @Override
  public void unlink(String path) {
    onPath(UNLINK, "unlink", path, 0, 0);
  }

  @Override
  public void rename(String from, String to) {
    onPaths(RENAME, "rename", from, to);
  }

  @Override
  public void link(String existing, String link) {
    onPaths(LINK, "link", existing, link);
  }

  @Override
  public void symlink(String target, String link) {
    onPaths(SYMLINK, "symlink", target, link);
  }

  @Override
  public String readlink(String path) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment target = arena.allocate(PATH_MAX);
      // readlink cuts a long target short without saying so.
      if (onPath(READLINK, "readlink", path, target.address(), PATH_MAX) == PATH_MAX) {
        throw new SystemException(ErrorCode.ENAMETOOLONG, "readlink");
      }
      return LinuxFiles.nameAt(target, 0);
    }
  }

  @Override
  public String realpath(String path) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment resolved = arena.allocate(PATH_MAX);
      CFunction.check(
          REALPATH.call(cString(arena, path, "realpath"), resolved.address()), "realpath");
      return LinuxFiles.nameAt(resolved, 0);
    }
  }

  private static void onPaths(CFunction function, String syscall, String first, String second) {
    try (Arena arena = Arena.ofConfined()) {
      check(
          function.call(cString(arena, first, syscall), cString(arena, second, syscall)), syscall);
    }
  }
}
