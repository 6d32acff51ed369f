package dev.gyre.node.fs;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.fs.open.OpenFile;
import dev.gyre.loop.fs.open.WholeFile;
import dev.gyre.node.access.AccessDeniedException;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A descriptor of the system's. */
final class DiskDescriptor extends Descriptor {
  final OpenFile file;

  /** Decided on opening: later its path may lead to another file. */
  private final @Nullable AccessDeniedException writeRefusal;

  DiskDescriptor(Storage storage, OpenFile file, String absolutePath) {
    this.file = file;
    writeRefusal = refusalToWrite(storage.guard, absolutePath);
  }

  private static @Nullable AccessDeniedException refusalToWrite(PathGuard guard, String path) {
    try {
      guard.check(PathGuard.Use.WRITE, path);
      return null;
    } catch (AccessDeniedException refusal) {
      return refusal;
    }
  }

  int number() {
    return file.fd();
  }

  @Override
  public int read(ByteBuffer into, long position) {
    return file.read(into, position);
  }

  @Override
  public byte[] readToEnd() {
    return WholeFile.read(file, WholeFile.MAX_SIZE);
  }

  @Override
  public int write(ByteBuffer from, long position) {
    return file.write(from, position);
  }

  @Override
  public void writeAll(ByteBuffer bytes) {
    WholeFile.write(file, bytes, FileCalls.CURRENT_POSITION);
  }

  @Override
  public FileStat stat() {
    return file.stat();
  }

  @Override
  public void run(String syscall, IntConsumer call) {
    file.run(syscall, call);
  }

  @Override
  public void changeAttributes(String syscall, IntConsumer call) {
    if (writeRefusal != null) {
      throw writeRefusal;
    }
    file.run(syscall, call);
  }

  @Override
  public void close() {
    file.close();
  }
}
