package dev.gyre.loop.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.internal.OpenFiles;
import dev.gyre.loop.internal.WholeFile;
import java.nio.ByteBuffer;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/**
 * The twins of {@link AsyncFiles} that block their thread. On the loop's thread that stops the
 * whole loop, inside an async function too. Any thread may use them.
 */
public final class SyncFiles {
  private static final int DEFAULT_LIMIT = 1 << 30;
  private static final int NEW_FILE_PERMISSIONS = 0666;

  private final FileCalls calls;
  private final OpenFiles openFiles;

  SyncFiles(FileCalls calls, OpenFiles openFiles) {
    this.calls = calls;
    this.openFiles = openFiles;
  }

  /**
   * Opens a file, for reading if there are no options. It takes {@link
   * java.nio.file.LinkOption#NOFOLLOW_LINKS} and every {@link java.nio.file.StandardOpenOption} but
   * SPARSE and DELETE_ON_CLOSE. A file that is left open is closed with the loop.
   */
  public SyncFile open(Path path, OpenOption... options) {
    FileName name = FileName.of(path);
    int flags = OpenOptions.toFlags(options);
    return new SyncFile(
        name, name.call(() -> openFiles.open(name.text(), flags, NEW_FILE_PERMISSIONS)));
  }

  /** Describes a file, or what a symbolic link leads to. */
  public FileStatus stat(Path path) {
    FileName name = FileName.of(path);
    return new FileStatus(name.call(() -> calls.stat(name.text())));
  }

  /** Describes a file, or a symbolic link itself. */
  public FileStatus lstat(Path path) {
    FileName name = FileName.of(path);
    return new FileStatus(name.call(() -> calls.lstat(name.text())));
  }

  /** Reads a file or pipe to its end. More than 1 GiB fails with EFBIG. */
  public byte[] readBytes(Path path) {
    return readBytes(path, DEFAULT_LIMIT);
  }

  /** As {@link #readBytes(Path)}, with another limit. */
  public byte[] readBytes(Path path, int maxBytes) {
    if (maxBytes < 0) {
      throw new IllegalArgumentException("maxBytes cannot be negative: " + maxBytes);
    }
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

  private void write(Path path, byte[] bytes, OpenOption placement) {
    // First, so that a null fails before the file is emptied.
    ByteBuffer contents = ByteBuffer.wrap(bytes);
    try (SyncFile file = open(path, WRITE, CREATE, placement)) {
      file.write(contents);
    }
  }
}
