package dev.gyre.loop.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.RawNames;
import dev.gyre.loop.fs.open.WholeFile;
import java.nio.ByteBuffer;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The twins of {@link AsyncFiles} that block their thread. On the loop's thread that stops the
 * whole loop, inside an async function too. Any thread may use them.
 */
public final class SyncFiles {
  private static final int DEFAULT_LIMIT = 1 << 30;
  private static final int DEFAULT_ENTRY_LIMIT = 1 << 20;
  private static final int NEW_FILE_PERMISSIONS = 0666;
  private static final int NEW_DIRECTORY_PERMISSIONS = 0777;

  private final FileCalls calls;
  private final Opener opener;

  SyncFiles(FileCalls calls, Opener opener) {
    this.calls = calls;
    this.opener = opener;
  }

  /**
   * Opens a file, for reading if there are no options. It takes {@link
   * java.nio.file.LinkOption#NOFOLLOW_LINKS} and every {@link java.nio.file.StandardOpenOption} but
   * SPARSE and DELETE_ON_CLOSE. A file that is left open is closed with the loop.
   */
  public SyncFile open(Path path, OpenOption... options) {
    return open(path, NEW_FILE_PERMISSIONS, options);
  }

  /**
   * As {@link #open(Path, OpenOption...)}. A file it creates has these permissions less the umask.
   */
  public SyncFile open(Path path, int permissions, OpenOption... options) {
    return opener.file(path, OpenOptions.toFlags(options), Arguments.permissions(permissions));
  }

  /** Describes a file, or what a symbolic link leads to. */
  public FileStatus stat(Path path) {
    return new FileStatus(call(path, calls::stat));
  }

  /** Describes a file, or a symbolic link itself. */
  public FileStatus lstat(Path path) {
    return new FileStatus(call(path, calls::lstat));
  }

  /** Reads a file or pipe to its end. More than 1 GiB fails with EFBIG. */
  public byte[] readBytes(Path path) {
    return readBytes(path, DEFAULT_LIMIT);
  }

  /** As {@link #readBytes(Path)}, with another limit. */
  public byte[] readBytes(Path path, int maxBytes) {
    Arguments.notNegative(maxBytes, "maxBytes");
    try (SyncFile file = open(path)) {
      return file.readToEnd(Math.min(maxBytes, WholeFile.MAX_SIZE));
    }
  }

  /** As {@link #readBytes(Path)}, decoded as UTF-8. What is malformed becomes U+FFFD. */
  public String readString(Path path) {
    return new String(readBytes(path), UTF_8);
  }

  /** Replaces the contents of a file, which is created if need be. */
  public void writeBytes(Path path, byte[] bytes) {
    write(path, bytes, TRUNCATE_EXISTING);
  }

  /** As {@link #writeBytes}, in UTF-8. */
  public void writeString(Path path, String text) {
    writeBytes(path, text.getBytes(UTF_8));
  }

  /** Adds to the end of a file, which is created if need be. */
  public void appendBytes(Path path, byte[] bytes) {
    write(path, bytes, APPEND);
  }

  /** As {@link #appendBytes}, in UTF-8. */
  public void appendString(Path path, String text) {
    appendBytes(path, text.getBytes(UTF_8));
  }

  /** Fails unless the file exists and this process may use it in all these ways. */
  public void access(Path path, AccessMode... modes) {
    int bits = 0;
    for (AccessMode mode : modes) {
      bits |=
          switch (mode) {
            case READ -> 4;
            case WRITE -> 2;
            case EXECUTE -> 1;
          };
    }
    int wanted = bits;
    run(path, name -> calls.access(name, wanted));
  }

  /** Describes the file system that holds {@code path}. */
  public FileSystemStatus statfs(Path path) {
    return new FileSystemStatus(call(path, calls::statfs));
  }

  /** Lists a directory, sorted by name. More than 1,048,576 entries fail with EFBIG. */
  public List<DirectoryEntry> readdir(Path path) {
    return readdir(path, DEFAULT_ENTRY_LIMIT);
  }

  /** As {@link #readdir(Path)}, with another limit. */
  public List<DirectoryEntry> readdir(Path path, int maxEntries) {
    Arguments.notNegative(maxEntries, "maxEntries");
    try (SyncDirectory directory = opendir(path)) {
      return directory.readSorted(maxEntries);
    }
  }

  /** Opens a directory to be read in batches. One that is left open is closed with the loop. */
  public SyncDirectory opendir(Path path) {
    return opener.directory(path);
  }

  /** Makes a directory in one that exists. */
  public void mkdir(Path path) {
    mkdir(path, NEW_DIRECTORY_PERMISSIONS);
  }

  /** As {@link #mkdir(Path)}, with these permissions less the umask. */
  public void mkdir(Path path, int permissions) {
    run(path, name -> calls.tree().mkdir(name, Arguments.permissions(permissions)));
  }

  /** Makes a directory and those above it, as far as they do not exist. */
  public void mkdirs(Path path) {
    try {
      ensureDirectory(path);
    } catch (SystemException failure) {
      Path parent = path.getParent();
      if (failure.code() != ErrorCode.ENOENT || parent == null) {
        throw failure;
      }
      mkdirs(parent);
      ensureDirectory(path);
    }
  }

  /** Makes a directory for its owner alone, named {@code prefix} and something random. */
  public Path mkdtemp(Path directory, String prefix) {
    return TemporaryNames.create(
        calls.randomNames(),
        directory,
        prefix,
        path -> {
          mkdir(path, 0700);
          return path;
        });
  }

  /** As {@link #mkdtemp}, for a file that is open to read and write. Closing does not delete it. */
  public SyncFile mkstemp(Path directory, String prefix) {
    return TemporaryNames.create(
        calls.randomNames(), directory, prefix, path -> open(path, 0600, READ, WRITE, CREATE_NEW));
  }

  /** Removes an empty directory. */
  public void rmdir(Path path) {
    run(path, calls.tree()::rmdir);
  }

  /** Removes the name of a file or a symbolic link. */
  public void unlink(Path path) {
    run(path, calls.tree()::unlink);
  }

  /** Renames in one step, replacing {@code to}. Across file systems it fails with EXDEV. */
  public void rename(Path from, Path to) {
    run(from, to, calls.tree()::rename);
  }

  /**
   * Copies the contents and permissions of a regular file. If {@code to} exists it fails with
   * EEXIST, unless given {@link java.nio.file.StandardCopyOption#REPLACE_EXISTING}, the only
   * option. It writes in place, so a failure can leave part of a copy.
   */
  public void copyFile(Path from, Path to, CopyOption... options) {
    FileName.of(from).run(FileName.of(to), () -> Copying.file(opener, from, to, options));
  }

  /**
   * Gives a file another name. The order is that of {@code ln}, not of {@code Files.createLink}.
   */
  public void link(Path existing, Path link) {
    run(existing, link, calls.tree()::link);
  }

  /** Makes a symbolic link. A relative {@code target} counts from the directory of {@code link}. */
  public void symlink(Path target, Path link) {
    run(target, link, calls.tree()::symlink);
  }

  /** The target of a symbolic link, which need not exist. */
  public Path readlink(Path path) {
    return Path.of(RawNames.asText(call(path, calls.tree()::readlink)));
  }

  /** The absolute path of a file, with no symbolic link, "." or ".." in it. */
  public Path realpath(Path path) {
    return Path.of(RawNames.asText(call(path, calls.tree()::realpath)));
  }

  /** Cuts a file short, or extends it with zeros. */
  public void truncate(Path path, long length) {
    try (SyncFile file = open(path, WRITE)) {
      file.truncate(length);
    }
  }

  /** Sets the permission bits, such as {@code 0644}. */
  public void chmod(Path path, int permissions) {
    run(path, name -> calls.attributes().chmod(name, Arguments.permissions(permissions)));
  }

  /** Sets the owner and the group. An id of -1 leaves that one as it is. */
  public void chown(Path path, long userId, long groupId) {
    run(path, name -> calls.attributes().chown(name, Arguments.id(userId), Arguments.id(groupId)));
  }

  /** As {@link #chown}, for a symbolic link itself. */
  public void lchown(Path path, long userId, long groupId) {
    run(path, name -> calls.attributes().lchown(name, Arguments.id(userId), Arguments.id(groupId)));
  }

  /** Sets the times of last access and change. Null leaves that one as it is. */
  public void utimes(Path path, @Nullable Instant accessed, @Nullable Instant modified) {
    run(path, name -> calls.attributes().utimes(name, accessed, modified));
  }

  /** As {@link #utimes}, for a symbolic link itself. */
  public void lutimes(Path path, @Nullable Instant accessed, @Nullable Instant modified) {
    run(path, name -> calls.attributes().lutimes(name, accessed, modified));
  }

  private void ensureDirectory(Path path) {
    try {
      mkdir(path);
    } catch (SystemException failure) {
      if (failure.code() != ErrorCode.EEXIST || !isDirectory(path)) {
        throw failure;
      }
    }
  }

  private boolean isDirectory(Path path) {
    try {
      return stat(path).type() == FileType.DIRECTORY;
    } catch (SystemException _) {
      return false;
    }
  }

  private static <T> T call(Path path, Function<String, T> call) {
    FileName name = FileName.of(path);
    return name.call(() -> call.apply(name.text()));
  }

  private static void run(Path path, Consumer<String> action) {
    FileName name = FileName.of(path);
    name.run(() -> action.accept(name.text()));
  }

  private static void run(Path path, Path destination, BiConsumer<String, String> action) {
    FileName first = FileName.of(path);
    FileName second = FileName.of(destination);
    first.run(second, () -> action.accept(first.text(), second.text()));
  }

  private void write(Path path, byte[] bytes, OpenOption placement) {
    // First, so that a null fails before the file is emptied.
    ByteBuffer contents = ByteBuffer.wrap(bytes);
    try (SyncFile file = open(path, WRITE, CREATE, placement)) {
      file.write(contents);
    }
  }
}
