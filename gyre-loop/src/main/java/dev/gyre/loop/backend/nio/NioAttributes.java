package dev.gyre.loop.backend.nio;

import static dev.gyre.loop.backend.nio.NioFiles.parse;

import dev.gyre.loop.backend.AttributeCalls;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Permissions, owners and times through java.nio, which reaches an open file only by its name. */
final class NioAttributes implements AttributeCalls {
  static final NioAttributes INSTANCE = new NioAttributes();

  private NioAttributes() {}

  @Override
  public void chmod(String path, int permissions) {
    setMode(parse(path, "chmod"), permissions, "chmod");
  }

  @Override
  public void fchmod(int fd, int permissions) {
    setMode(NioFiles.INSTANCE.nameOf(fd, "fchmod"), permissions, "fchmod");
  }

  @Override
  public void chown(String path, int userId, int groupId) {
    setOwner(parse(path, "chown"), userId, groupId, "chown");
  }

  @Override
  public void lchown(String path, int userId, int groupId) {
    setOwner(parse(path, "lchown"), userId, groupId, "lchown", LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public void fchown(int fd, int userId, int groupId) {
    setOwner(NioFiles.INSTANCE.nameOf(fd, "fchown"), userId, groupId, "fchown");
  }

  @Override
  public void utimes(String path, @Nullable Instant accessed, @Nullable Instant modified) {
    setTimes(parse(path, "utime"), accessed, modified, "utime");
  }

  @Override
  public void lutimes(String path, @Nullable Instant accessed, @Nullable Instant modified) {
    setTimes(parse(path, "lutime"), accessed, modified, "lutime", LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public void futimes(int fd, @Nullable Instant accessed, @Nullable Instant modified) {
    setTimes(NioFiles.INSTANCE.nameOf(fd, "futime"), accessed, modified, "futime");
  }

  private static void setMode(Path path, int permissions, String syscall) {
    if (NioStats.IS_UNIX) {
      NioErrors.run(syscall, () -> Files.setAttribute(path, "unix:mode", permissions));
    } else {
      NioErrors.run(
          syscall, () -> Files.setAttribute(path, "dos:readonly", (permissions & 0200) == 0));
    }
  }

  private static void setOwner(
      Path path, int userId, int groupId, String syscall, LinkOption... options) {
    NioErrors.run(
        syscall,
        () -> {
          Files.setAttribute(path, "unix:uid", userId, options);
          Files.setAttribute(path, "unix:gid", groupId, options);
        });
  }

  private static void setTimes(
      Path path,
      @Nullable Instant accessed,
      @Nullable Instant modified,
      String syscall,
      LinkOption... options) {
    NioErrors.run(
        syscall,
        () -> {
          var view = Files.getFileAttributeView(path, BasicFileAttributeView.class, options);
          if (view.readAttributes().isOther()) {
            throw new UnsupportedOperationException(
                "java.nio would open this FIFO or device, and may block");
          }
          view.setTimes(fileTime(modified), fileTime(accessed), null);
        });
  }

  private static @Nullable FileTime fileTime(@Nullable Instant time) {
    return time == null ? null : FileTime.from(time);
  }
}
