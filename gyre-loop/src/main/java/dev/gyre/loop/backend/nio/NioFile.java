package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.OpenFlags;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An open file. Its two channels are one, unless it both reads and appends, which no channel does.
 *
 * @param key what tells this file from a later one of the same name, or null if that is unknown
 */
record NioFile(
    FileChannel reader, FileChannel writer, Path path, @Nullable Object key, boolean appends)
    implements Closeable {
  private static final Map<Integer, OpenOption> OPTIONS =
      Map.of(
          OpenFlags.CREAT,
          StandardOpenOption.CREATE,
          OpenFlags.CREAT | OpenFlags.EXCL,
          StandardOpenOption.CREATE_NEW,
          OpenFlags.TRUNC,
          StandardOpenOption.TRUNCATE_EXISTING,
          OpenFlags.APPEND,
          StandardOpenOption.APPEND,
          OpenFlags.DSYNC,
          StandardOpenOption.DSYNC,
          OpenFlags.SYNC,
          StandardOpenOption.SYNC,
          OpenFlags.NOFOLLOW,
          LinkOption.NOFOLLOW_LINKS);

  private static final int CHANGING = OpenFlags.CREAT | OpenFlags.TRUNC | OpenFlags.APPEND;
  private static final int SUPPORTED =
      OpenFlags.ACCMODE | CHANGING | OpenFlags.EXCL | OpenFlags.SYNC | OpenFlags.NOFOLLOW;

  static NioFile open(Path path, int flags, int permissions) throws IOException {
    int access = flags & OpenFlags.ACCMODE;
    boolean appends = (flags & OpenFlags.APPEND) != 0;
    if ((flags & ~SUPPORTED) != 0
        || (access == OpenFlags.RDONLY && (flags & CHANGING) != 0)
        || (appends && (flags & OpenFlags.TRUNC) != 0)) {
      throw new UnsupportedOperationException("java.nio has no open flags " + flags);
    }
    Set<OpenOption> options = new HashSet<>();
    OPTIONS.forEach(
        (bits, option) -> {
          if ((flags & bits) == bits) {
            options.add(option);
          }
        });
    if (access != OpenFlags.RDONLY) {
      options.add(StandardOpenOption.WRITE);
    }
    if (access != OpenFlags.WRONLY && !appends) {
      options.add(StandardOpenOption.READ);
    }
    FileChannel writer;
    try {
      writer = FileChannel.open(path, options, attributes(path, permissions));
    } catch (AccessDeniedException denied) {
      // That is all that Windows says of a directory.
      if (!NioStats.IS_UNIX && Files.isDirectory(path)) {
        throw new SystemException(ErrorCode.EISDIR, "open");
      }
      throw denied;
    }
    try {
      FileChannel reader = access == OpenFlags.RDWR && appends ? FileChannel.open(path) : writer;
      return new NioFile(reader, writer, path, keyOf(path), appends);
    } catch (IOException failure) {
      writer.close();
      throw failure;
    }
  }

  FileStat stat() throws IOException {
    return NioStats.read(name());
  }

  /** The JDK has no fstat or fchmod, so those go by the name while that names the same file. */
  Path name() {
    if (key == null || !key.equals(keyOf(path))) {
      throw new UnsupportedOperationException("java.nio cannot reach a file that lost its name");
    }
    return path;
  }

  /** A channel's own truncate never extends, and pulls the position back. */
  void truncate(long length) throws IOException {
    if (length <= writer.size()) {
      long position = writer.position();
      writer.truncate(length).position(position);
    } else if (appends) {
      throw new UnsupportedOperationException("java.nio cannot extend a file opened to append");
    } else {
      writer.write(ByteBuffer.allocate(1), length - 1);
    }
  }

  @Override
  public void close() throws IOException {
    try (writer) {
      reader.close();
    }
  }

  private static @Nullable Object keyOf(Path path) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return attributes.fileKey() != null ? attributes.fileKey() : attributes.creationTime();
    } catch (IOException _) {
      return null;
    }
  }

  static FileAttribute<?>[] attributes(Path path, int permissions) {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return new FileAttribute<?>[0];
    }
    Set<PosixFilePermission> granted = EnumSet.noneOf(PosixFilePermission.class);
    int bit = 0400;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((permissions & bit) != 0) {
        granted.add(permission);
      }
      bit >>= 1;
    }
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(granted)};
  }
}
