package dev.gyre.node.fs;

import dev.gyre.node.access.Permissions;
import dev.gyre.node.path.HostPaths;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks a program's permissions about a path, and keeps the answer true until it has been used. */
final class PathGuard {
  /** What a call does to a path. One on a name acts on a symbolic link itself. */
  enum Use {
    READ(true, false, false),
    WRITE(false, true, false),
    READ_WRITE(true, true, false),
    READ_NAME(true, false, true),
    WRITE_NAME(false, true, true),
    /** Gives the file another name, under which it could be read or written. */
    ALIAS(true, true, true);

    final boolean reads;
    final boolean writes;
    final boolean onName;

    Use(boolean reads, boolean writes, boolean onName) {
      this.reads = reads;
      this.writes = writes;
      this.onName = onName;
    }
  }

  private final Permissions permissions;

  /** Else one call on the pool could move a link between another's check and its use. */
  private final ReadWriteLock links = new ReentrantReadWriteLock();

  PathGuard(Permissions permissions) {
    this.permissions = permissions;
  }

  void check(Use use, String absolutePath) {
    if (!permissions.limitsFiles()) {
      return;
    }
    String subject = use.onName ? holderOfLink(absolutePath) : absolutePath;
    if (use.reads) {
      permissions.checkRead(subject);
    }
    if (use.writes) {
      permissions.checkWrite(subject);
    }
  }

  /** Runs checks and the call that relies on them. */
  <T extends @Nullable Object> T holding(boolean movesLinks, Supplier<T> call) {
    if (!permissions.limitsFiles()) {
      return call.get();
    }
    Lock lock = movesLinks ? links.writeLock() : links.readLock();
    lock.lock();
    try {
      return call.get();
    } finally {
      lock.unlock();
    }
  }

  /** A link belongs to its folder, wherever it leads. After a final slash it is followed. */
  private static String holderOfLink(String path) {
    try {
      boolean link = !path.endsWith("/") && Files.isSymbolicLink(Path.of(path));
      return link ? HostPaths.dirname(path) : path;
    } catch (InvalidPathException _) {
      return path;
    }
  }
}
