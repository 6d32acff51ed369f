package dev.gyre.node.host;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.RawNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * A directory that a program has entered. Like the kernel's, it is the directory itself, wherever
 * that is moved and whatever takes its name. The JVM's own never changes. Safe from any thread.
 */
public final class WorkingDirectory {
  private static final int O_PATH = 0x200000;
  private static final int NOT_HELD = -1;

  private final FileCalls calls;
  private final String name;

  /** For a back end that cannot hold a directory, and can only tell that it has been replaced. */
  private final @Nullable Object identity;

  // Guarded by this.
  private int fd = NOT_HELD;
  private String lastSeenAt;

  public WorkingDirectory(Backend backend, String absolutePath) {
    calls = backend.files();
    name = absolutePath;
    lastSeenAt = absolutePath;
    if (backend.reachesLibc()) {
      hold();
    }
    identity = fd == NOT_HELD ? identityAt(absolutePath) : null;
  }

  /**
   * The path that it had when it was entered, which is what Node's process.cwd() goes on saying.
   */
  public String name() {
    return name;
  }

  /** An absolute path that leads to it now. */
  public synchronized String location() {
    if (fd != NOT_HELD) {
      String path = calls.tree().readlink("/proc/self/fd/" + fd);
      lastSeenAt = path;
      boolean leadsThere =
          path.startsWith("/")
              && !path.endsWith(" (deleted)")
              && RawNames.asText(path).equals(path);
      // By its number, so that a child can follow it too.
      return leadsThere ? path : "/proc/" + calls.tree().readlink("/proc/self") + "/fd/" + fd;
    }
    Object present = identity == null ? null : identityAt(name);
    if (present != null && !present.equals(identity)) {
      throw new SystemException(ErrorCode.ENOENT, "getcwd").withPath(name);
    }
    return lastSeenAt;
  }

  /** Calls that were made in it, and still wait, go by the place where it is now. */
  public synchronized void leave() {
    if (fd != NOT_HELD) {
      try {
        location();
      } catch (SystemException _) {
        // The last place at which it was seen will do.
      }
      release();
    }
  }

  private synchronized void hold() {
    try {
      fd = calls.open(name, O_PATH, 0);
      location();
    } catch (SystemException _) {
      // There is no /proc, or no descriptor to spare.
      if (fd != NOT_HELD) {
        release();
      }
    }
  }

  private void release() {
    calls.close(fd);
    fd = NOT_HELD;
  }

  private static @Nullable Object identityAt(String path) {
    try {
      return Files.readAttributes(Path.of(path), BasicFileAttributes.class).fileKey();
    } catch (IOException _) {
      return null;
    }
  }
}
