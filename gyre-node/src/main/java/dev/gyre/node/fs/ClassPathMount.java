package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.backend.TreeCalls.Entry;
import dev.gyre.node.resolver.ClassPathFiles;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The class path as a read-only folder, so that a package there can read its own files. */
final class ClassPathMount {
  private final ClassPathFiles files;

  ClassPathMount(ClassPathFiles files) {
    this.files = files;
  }

  /** The normal form of an absolute path in the mount, and null for any other. */
  static @Nullable Path locate(String path) {
    try {
      Path normal = Path.of(path).normalize();
      return normal.startsWith(ClassPathFiles.ROOT) ? normal : null;
    } catch (InvalidPathException _) {
      return null;
    }
  }

  static FileStat describe(int mode, long size) {
    Instant never = Instant.EPOCH;
    return new FileStat(0, mode, 1, 0, 0, 0, 0, 0, size, 0, never, never, never, never);
  }

  FileStat stat(Path path) {
    return isDirectory(path)
        ? describe(FileStat.DIRECTORY | 0555, 0)
        : describe(FileStat.REGULAR | 0444, read(path).length);
  }

  String realpath(Path path) {
    if (!isDirectory(path) && !files.isFile(path)) {
      throw new SystemException(ErrorCode.ENOENT, "realpath");
    }
    return path.toString();
  }

  Descriptor open(Path path) {
    return new MemoryDescriptor(read(path));
  }

  byte[] read(Path path) {
    if (!files.isFile(path)) {
      throw new SystemException(isDirectory(path) ? ErrorCode.EISDIR : ErrorCode.ENOENT, "read");
    }
    try {
      return files.read(path);
    } catch (IOException _) {
      throw new SystemException(ErrorCode.EIO, "read");
    }
  }

  TreeCalls.Cursor opendir(Path path) {
    if (!isDirectory(path)) {
      throw new SystemException(
          files.isFile(path) ? ErrorCode.ENOTDIR : ErrorCode.ENOENT, "opendir");
    }
    try {
      Iterator<String> names = files.list(path).iterator();
      return new TreeCalls.Cursor() {
        @Override
        public @Nullable Entry next() {
          return names.hasNext() ? new Entry(names.next(), 0) : null;
        }

        @Override
        public void close() {}
      };
    } catch (IOException _) {
      throw new SystemException(ErrorCode.EIO, "opendir");
    }
  }

  private boolean isDirectory(Path path) {
    return ClassPathFiles.PACKAGES.startsWith(path) || files.isDirectory(path);
  }
}
