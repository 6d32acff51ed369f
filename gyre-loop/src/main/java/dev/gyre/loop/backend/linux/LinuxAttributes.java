package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static dev.gyre.loop.backend.linux.LinuxFiles.cString;
import static dev.gyre.loop.backend.linux.LinuxFiles.onPath;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.backend.AttributeCalls;
import java.lang.foreign.Arena;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Permissions, owners and times through libc. */
final class LinuxAttributes implements AttributeCalls {
  static final LinuxAttributes INSTANCE = new LinuxAttributes();

  private static final CFunction CHMOD = CFunction.returningInt("chmod");
  private static final CFunction FCHMOD = CFunction.returningInt("fchmod");
  private static final CFunction CHOWN = CFunction.returningInt("chown");
  private static final CFunction LCHOWN = CFunction.returningInt("lchown");
  private static final CFunction FCHOWN = CFunction.returningInt("fchown");
  private static final CFunction UTIMENSAT = CFunction.returningInt("utimensat");
  private static final CFunction FUTIMENS = CFunction.returningInt("futimens");

  private static final long UTIME_OMIT = (1L << 30) - 2;

  private LinuxAttributes() {}

  @Override
  public void chmod(String path, int permissions) {
    onPath(CHMOD, "chmod", path, permissions, 0);
  }

  @Override
  public void fchmod(int fd, int permissions) {
    check(FCHMOD.call(fd, permissions), "fchmod");
  }

  @Override
  public void chown(String path, int userId, int groupId) {
    onPath(CHOWN, "chown", path, userId, groupId);
  }

  @Override
  public void lchown(String path, int userId, int groupId) {
    onPath(LCHOWN, "lchown", path, userId, groupId);
  }

  @Override
  public void fchown(int fd, int userId, int groupId) {
    check(FCHOWN.call(fd, userId, groupId), "fchown");
  }

  @Override
  public void utimes(String path, @Nullable Instant accessed, @Nullable Instant modified) {
    setTimes(path, accessed, modified, 0, "utime");
  }

  @Override
  public void lutimes(String path, @Nullable Instant accessed, @Nullable Instant modified) {
    setTimes(path, accessed, modified, LinuxFiles.AT_SYMLINK_NOFOLLOW, "lutime");
  }

  @Override
  public void futimes(int fd, @Nullable Instant accessed, @Nullable Instant modified) {
    try (Arena arena = Arena.ofConfined()) {
      check(FUTIMENS.call(fd, timespecs(arena, accessed, modified)), "futime");
    }
  }

  private static void setTimes(
      String path,
      @Nullable Instant accessed,
      @Nullable Instant modified,
      int flags,
      String syscall) {
    try (Arena arena = Arena.ofConfined()) {
      long times = timespecs(arena, accessed, modified);
      check(
          UTIMENSAT.call(LinuxFiles.AT_FDCWD, cString(arena, path, syscall), times, flags),
          syscall);
    }
  }

  private static long timespecs(
      Arena arena, @Nullable Instant accessed, @Nullable Instant modified) {
    long[] first = timespec(accessed);
    long[] second = timespec(modified);
    return arena.allocateFrom(JAVA_LONG, first[0], first[1], second[0], second[1]).address();
  }

  private static long[] timespec(@Nullable Instant time) {
    if (time == null) {
      return new long[] {0, UTIME_OMIT};
    }
    return new long[] {time.getEpochSecond(), time.getNano()};
  }
}
