package dev.gyre.node.access;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one program may reach. Every binding asks before it acts; each check throws {@link
 * AccessDeniedException}, and is safe from any thread.
 */
public final class Permissions {
  public static final Permissions ALL = new Permissions(null, null, true, true);

  private final @Nullable Folders readable;
  private final @Nullable Folders writable;
  private final boolean network;
  private final boolean childProcesses;

  /** Null, for a list of folders, allows every file. */
  public Permissions(
      @Nullable List<Path> readable,
      @Nullable List<Path> writable,
      boolean network,
      boolean childProcesses) {
    this(readable, writable, network, childProcesses, false);
  }

  /** With {@code hasWildcards}, a path that ends in * allows all that start like it. */
  public Permissions(
      @Nullable List<Path> readable,
      @Nullable List<Path> writable,
      boolean network,
      boolean childProcesses,
      boolean hasWildcards) {
    this.readable = readable == null ? null : new Folders(readable, hasWildcards);
    this.writable = writable == null ? null : new Folders(writable, hasWildcards);
    this.network = network;
    this.childProcesses = childProcesses;
  }

  /** Whether any check of a path can fail. */
  public boolean limitsFiles() {
    return readable != null || writable != null;
  }

  public boolean mayRead(String absolutePath) {
    return readable == null || readable.contain(absolutePath);
  }

  public void checkRead(String absolutePath) {
    check(mayRead(absolutePath), "FileSystemRead", absolutePath);
  }

  public boolean mayWrite(String absolutePath) {
    return writable == null || writable.contain(absolutePath);
  }

  /** For making, changing or removing it. */
  public void checkWrite(String absolutePath) {
    check(mayWrite(absolutePath), "FileSystemWrite", absolutePath);
  }

  /** For connecting, listening and looking up. */
  public void checkNetwork(String address) {
    check(network, "Net", address);
  }

  /** For starting a process, or signalling any. */
  public void checkChildProcess(String command) {
    check(childProcesses, "ChildProcess", command);
  }

  private static void check(boolean allowed, String permission, String resource) {
    if (!allowed) {
      throw new AccessDeniedException(permission, resource);
    }
  }
}
