package dev.gyre.sim.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.gyre.loop.backend.FileStat;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts back what a run has done to the disk, last change first. It removes only what the run made,
 * and leaves alone a file that anything else has changed since.
 */
final class Undo {
  private static final long MAX_KEPT_BYTES = 1L << 30;

  private interface Step {
    void run() throws IOException;
  }

  /** As the run last left a file. Somebody else has been at it if that has changed. */
  private record Left(long size, Instant modified) {}

  private final Deque<Step> steps = new ArrayDeque<>();
  private final Map<FileId, Left> left = new HashMap<>();
  private final Set<FileId> saved = new HashSet<>();
  private final Set<FileId> shared = new HashSet<>();

  /**
   * The files that were moved back from the store, which may make them other files to the system.
   */
  private final Set<Path> putBack = new HashSet<>();

  private @Nullable Path store;
  private long keptFiles;
  private long keptBytes;

  void created(String name, boolean followsLink, FileStat made) {
    FileId file = FileId.of(made);
    boolean isRegular = isRegular(made);
    saved.add(file);
    shared.remove(file);
    Path path = followsLink ? target(name) : entry(name);
    steps.push(
        () -> {
          if (!isRegular || isAsLeft(path, file)) {
            Files.deleteIfExists(path);
          }
        });
  }

  void beforeChange(String name, FileStat before, boolean isContent) {
    FileId file = FileId.of(before);
    Left known = left.get(file);
    if (known != null
        && isRegular(before)
        && !known.equals(new Left(before.size(), before.modified()))) {
      shared.add(file);
    }
    boolean copies = isContent && isRegular(before) && saved.add(file);
    Path path = target(name);
    if (!Files.exists(path) || (isContent && !copies)) {
      return;
    }
    Path copy = copies ? keep(path, false) : null;
    steps.push(
        () -> {
          if (copy == null || isAsLeft(path, file)) {
            if (copy != null) {
              try (OutputStream content = Files.newOutputStream(path)) {
                Files.copy(copy, content);
              }
            }
            restoreAttributes(path, before);
            left.put(file, new Left(before.size(), before.modified()));
          }
        });
  }

  void afterChange(FileStat after) {
    left.put(FileId.of(after), new Left(after.size(), after.modified()));
  }

  /**
   * Before {@code name} is removed, or replaced by renaming {@code from}. Run the result if that
   * succeeds.
   */
  Runnable beforeRemoval(@Nullable String from, String name) {
    Path path = entry(name);
    Path source = from == null ? null : entry(from);
    Step comeBack = comingBack(path);
    return () ->
        steps.push(
            () -> {
              if (source != null && !source.equals(path)) {
                Files.move(path, source);
                if (putBack.remove(path)) {
                  putBack.add(source);
                }
              }
              comeBack.run();
            });
  }

  void run() {
    IOException failure = null;
    while (!steps.isEmpty()) {
      try {
        steps.pop().run();
      } catch (NoSuchFileException | FileAlreadyExistsException | DirectoryNotEmptyException _) {
        // Something else has been there since, and its doing stands.
      } catch (IOException failed) {
        failure = failure == null ? failed : failure;
      }
    }
    try {
      if (failure != null) {
        throw failure;
      }
      discardStore();
    } catch (IOException failed) {
      String copies = store == null ? "" : "; copies of the files are in " + store;
      throw new UncheckedIOException(
          "What the run did to the disk could not be undone: " + failed + copies, failed);
    }
  }

  private Step comingBack(Path path) {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      Set<PosixFilePermission> permissions = permissionsOf(path);
      return () -> setPermissions(Files.createDirectory(path), permissions);
    }
    if (!Files.isRegularFile(path, NOFOLLOW_LINKS) && !Files.isSymbolicLink(path)) {
      return () -> {};
    }
    Path kept = keep(path, true);
    return () -> {
      Files.move(kept, path);
      putBack.add(path);
    };
  }

  private boolean isAsLeft(Path path, FileId file) throws IOException {
    BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    Left known = left.get(file);
    return !shared.contains(file)
        && (putBack.contains(path)
            || known == null
            || known.equals(new Left(now.size(), now.lastModifiedTime().toInstant())));
  }

  /** A second name keeps a file that is removed. One that is changed needs a copy. */
  private Path keep(Path path, boolean mayLink) {
    try {
      if (store == null) {
        store = Files.createTempDirectory("gyre-undo");
      }
      Path kept =
          store.resolve(
              keptFiles++ + "-" + path.getFileName().toString().replaceAll("(?s)^(.{40}).*", "$1"));
      if (mayLink && Files.getFileStore(store).equals(Files.getFileStore(path.getParent()))) {
        try {
          return Files.createLink(kept, path);
        } catch (FileSystemException | UnsupportedOperationException _) {
          // The system allows no link to this file, so it is copied.
        }
      }
      keptBytes += Files.isSymbolicLink(path) ? 0 : Files.size(path);
      if (keptBytes > MAX_KEPT_BYTES) {
        throw new IOException("A run may change at most 1 GiB of files");
      }
      return Files.copy(path, kept, NOFOLLOW_LINKS, COPY_ATTRIBUTES);
    } catch (IOException failure) {
      throw new UncheckedIOException(
          "No copy of " + path + " can be kept for the next seed: " + failure.getMessage(),
          failure);
    }
  }

  private void discardStore() throws IOException {
    if (store != null) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(store)) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
      Files.delete(store);
      store = null;
    }
  }

  private static void restoreAttributes(Path path, FileStat before) throws IOException {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    int bit = 0400;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((before.mode() & bit) != 0) {
        permissions.add(permission);
      }
      bit >>= 1;
    }
    if ((before.mode() & FileStat.TYPE_MASK) != FileStat.SYMBOLIC_LINK) {
      setPermissions(path, permissions);
      Files.setLastModifiedTime(path, FileTime.from(before.modified()));
    }
  }

  private static Set<PosixFilePermission> permissionsOf(Path path) {
    try {
      return Files.getPosixFilePermissions(path);
    } catch (IOException | UnsupportedOperationException _) {
      return Set.of();
    }
  }

  /** Only if they differ, since setting them would clear the bits that Java does not know. */
  private static void setPermissions(Path path, Set<PosixFilePermission> wanted)
      throws IOException {
    if (Files.getFileAttributeView(path, PosixFileAttributeView.class) != null
        && !wanted.equals(permissionsOf(path))) {
      Files.setPosixFilePermissions(path, wanted);
    }
  }

  private static boolean isRegular(FileStat stat) {
    return (stat.mode() & FileStat.TYPE_MASK) == FileStat.REGULAR;
  }

  /** The name itself, by a path that no later change to a link or a descriptor can redirect. */
  private static Path entry(String name) {
    Path path = Path.of(name).toAbsolutePath();
    Path folder = path.getParent();
    return folder == null ? path : target(folder.toString()).resolve(path.getFileName());
  }

  private static Path target(String name) {
    try {
      return Path.of(name).toRealPath();
    } catch (IOException _) {
      return Path.of(name).toAbsolutePath();
    }
  }
}
