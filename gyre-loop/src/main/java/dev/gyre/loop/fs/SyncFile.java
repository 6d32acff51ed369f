package dev.gyre.loop.fs;

import static dev.gyre.loop.backend.FileCalls.CURRENT_POSITION;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileSender;
import dev.gyre.loop.backend.Guarded;
import dev.gyre.loop.fs.open.OpenFile;
import dev.gyre.loop.fs.open.WholeFile;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open file whose calls block. Any thread may use it. Once closed, it fails with EBADF. */
public final class SyncFile implements AutoCloseable {
  final FileName name;
  private final FileCalls calls;
  private final Path path;
  private final Guarded<OpenFile> file;

  SyncFile(FileCalls calls, Path path, Guarded<OpenFile> file) {
    this.calls = calls;
    this.path = path;
    this.file = file;
    name = FileName.of(path);
  }

  /** The path that it was opened by. */
  public Path path() {
    return path;
  }

  /** Reads at the file's position and advances it. Returns the count, or -1 at the end. */
  public int read(ByteBuffer into) {
    return readAt(into, CURRENT_POSITION);
  }

  /** As {@link #read(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public int read(ByteBuffer into, long position) {
    return readAt(into, checked(position));
  }

  /** Writes all that remains in {@code bytes} at the file's position, and advances that. */
  public void write(ByteBuffer bytes) {
    run("write", open -> WholeFile.write(open, bytes, CURRENT_POSITION));
  }

  /** As {@link #write(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public void write(ByteBuffer bytes, long position) {
    run("write", open -> WholeFile.write(open, bytes, checked(position)));
  }

  /** Waits until what was written has reached the device. */
  public void fsync() {
    run("fsync", OpenFile::fsync);
  }

  /** As {@link #fsync}, leaving out attributes that reading the data does not need. */
  public void fdatasync() {
    run("fdatasync", open -> calls.fdatasync(open.fd()));
  }

  /** Cuts the file short, or extends it with zeros. Its position stays. */
  public void truncate(long length) {
    run("ftruncate", open -> calls.ftruncate(open.fd(), Arguments.notNegative(length, "A length")));
  }

  /** As {@link SyncFiles#chmod}. */
  public void chmod(int permissions) {
    run("fchmod", open -> calls.attributes().fchmod(open.fd(), Arguments.permissions(permissions)));
  }

  /** As {@link SyncFiles#chown}. */
  public void chown(long userId, long groupId) {
    run(
        "fchown",
        open -> calls.attributes().fchown(open.fd(), Arguments.id(userId), Arguments.id(groupId)));
  }

  /** As {@link SyncFiles#utimes}. */
  public void utimes(@Nullable Instant accessed, @Nullable Instant modified) {
    run("futime", open -> calls.attributes().futimes(open.fd(), accessed, modified));
  }

  /**
   * Copies {@code count} bytes from {@code position}, or as many as there are, to the position of
   * {@code target}, inside the kernel where it can. Returns how many. This file's position stays.
   */
  public long transferTo(SyncFile target, long position, long count) {
    checked(position);
    Arguments.notNegative(count, "A count");
    try {
      return file.call(
          "sendfile",
          from ->
              target.file.call("sendfile", to -> Copying.range(calls, from, to, position, count)));
    } catch (SystemException failure) {
      throw failure.withPath(name.text()).withDestination(target.name.text());
    }
  }

  public FileStatus stat() {
    return new FileStatus(call("fstat", OpenFile::stat));
  }

  /** Calls that other threads are in still finish. Closing again does nothing. */
  @Override
  public void close() {
    name.run(file::close);
  }

  @Override
  public String toString() {
    return "SyncFile[" + name.text() + "]";
  }

  byte[] readToEnd(int limit) {
    return call("read", open -> WholeFile.read(open, limit));
  }

  long sendBy(FileSender sender, long position, long count) {
    return call("sendfile", open -> sender.send(open.fd(), position, count));
  }

  int readAt(ByteBuffer into, long position) {
    // Found out after the read, it would lose the bytes.
    if (into.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    int count = call("read", open -> open.read(into, position));
    return count == 0 && into.hasRemaining() ? -1 : count;
  }

  private <T> T call(String syscall, Function<OpenFile, T> call) {
    return name.call(() -> file.call(syscall, call));
  }

  private void run(String syscall, Consumer<OpenFile> action) {
    name.run(() -> file.run(syscall, action));
  }

  private static long checked(long position) {
    return Arguments.notNegative(position, "A position");
  }
}
