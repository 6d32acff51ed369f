package dev.gyre.loop.backend.nio;

import static dev.gyre.loop.backend.nio.NioFiles.parse;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.TreeCalls;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Directories and links through java.nio. */
final class NioTree implements TreeCalls {
  static final NioTree INSTANCE = new NioTree();

  private NioTree() {}

  @Override
  @SuppressWarnings("StreamResourceLeak") // The cursor closes it.
  public Cursor opendir(String path) {
    Path directory = parse(path, "opendir");
    return NioErrors.call(
        "opendir",
        () -> {
          // The JDK would open a FIFO before it looks at the type, and wait for a writer.
          if (!isDirectory(directory)) {
            throw new NotDirectoryException(path);
          }
          return new StreamCursor(Files.newDirectoryStream(directory));
        });
  }

  @Override
  public void mkdir(String path, int permissions) {
    Path directory = parse(path, "mkdir");
    NioErrors.run(
        "mkdir",
        () -> Files.createDirectory(directory, NioFile.attributes(directory, permissions)));
  }

  @Override
  public void rmdir(String path) {
    delete(path, true, "rmdir");
  }

  @Override
  public void unlink(String path) {
    delete(path, false, "unlink");
  }

  @Override
  public void rename(String from, String to) {
    NioErrors.run(
        "rename",
        () ->
            Files.move(parse(from, "rename"), parse(to, "rename"), StandardCopyOption.ATOMIC_MOVE));
  }

  @Override
  public void link(String existing, String link) {
    NioErrors.run("link", () -> Files.createLink(parse(link, "link"), parse(existing, "link")));
  }

  @Override
  public void symlink(String target, String link) {
    NioErrors.run(
        "symlink",
        () -> Files.createSymbolicLink(parse(link, "symlink"), parse(target, "symlink")));
  }

  @Override
  public String readlink(String path) {
    return NioErrors.call(
        "readlink", () -> Files.readSymbolicLink(parse(path, "readlink")).toString());
  }

  @Override
  public String realpath(String path) {
    return NioErrors.call("realpath", () -> parse(path, "realpath").toRealPath().toString());
  }

  /** The JDK has one call for both kinds. */
  private static void delete(String path, boolean directory, String syscall) {
    Path name = parse(path, syscall);
    NioErrors.run(
        syscall,
        () -> {
          if (isDirectory(name, LinkOption.NOFOLLOW_LINKS) != directory) {
            throw new SystemException(directory ? ErrorCode.ENOTDIR : ErrorCode.EISDIR, syscall);
          }
          Files.delete(name);
        });
  }

  private static boolean isDirectory(Path path, LinkOption... options) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, options).isDirectory();
  }

  private static final class StreamCursor implements Cursor {
    private final DirectoryStream<Path> stream;
    private final Iterator<Path> paths;

    StreamCursor(DirectoryStream<Path> stream) {
      this.stream = stream;
      paths = stream.iterator();
    }

    @Override
    public @Nullable Entry next() {
      try {
        return paths.hasNext() ? new Entry(String.valueOf(paths.next().getFileName()), 0) : null;
      } catch (DirectoryIteratorException failure) {
        throw NioErrors.translate(requireNonNull(failure.getCause()), "readdir");
      }
    }

    @Override
    public void close() {
      NioErrors.run("closedir", stream::close);
    }
  }
}
