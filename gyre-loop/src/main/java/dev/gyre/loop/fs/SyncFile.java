package dev.gyre.loop.fs;

import static dev.gyre.loop.backend.FileCalls.CURRENT_POSITION;

import dev.gyre.loop.internal.OpenFile;
import dev.gyre.loop.internal.WholeFile;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;

/** An open file whose calls block. Any thread may use it. Once closed, it fails with EBADF. */
public final class SyncFile implements AutoCloseable {
  final FileName name;
  private final OpenFile file;

  SyncFile(FileName name, OpenFile file) {
    this.name = name;
    this.file = file;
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
    name.run(() -> WholeFile.write(file, bytes, CURRENT_POSITION));
  }

  /** As {@link #write(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public void write(ByteBuffer bytes, long position) {
    name.run(() -> WholeFile.write(file, bytes, checked(position)));
  }

  /** Waits until what was written has reached the device. */
  public void fsync() {
    name.run(file::fsync);
  }

  public FileStatus stat() {
    return new FileStatus(name.call(file::stat));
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
    return name.call(() -> WholeFile.read(file, limit));
  }

  private int readAt(ByteBuffer into, long position) {
    // Found out after the read, it would lose the bytes.
    if (into.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    int count = name.call(() -> file.read(into, position));
    return count == 0 && into.hasRemaining() ? -1 : count;
  }

  private static long checked(long position) {
    if (position < 0) {
      throw new IllegalArgumentException("A position cannot be negative: " + position);
    }
    return position;
  }
}
