package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/** Something that a program has open. What a kind cannot do fails with EBADF, as this one does. */
public class Descriptor implements AutoCloseable {
  /** Stands for a number that is not the program's. */
  static final Descriptor NONE = new Descriptor();

  Descriptor() {}

  /** As {@link FileCalls#read}. */
  public int read(ByteBuffer into, long position) {
    throw bad("read");
  }

  public byte[] readToEnd() {
    throw bad("fstat");
  }

  /** As {@link FileCalls#write}. */
  public int write(ByteBuffer from, long position) {
    throw bad("write");
  }

  public void writeAll(ByteBuffer bytes) {
    throw bad("write");
  }

  public FileStat stat() {
    throw bad("fstat");
  }

  /** Makes a call that needs the system's own descriptor. */
  public void run(String syscall, IntConsumer call) {
    throw bad(syscall);
  }

  /** As {@link #run}, for a change that the system allows even to a descriptor that only reads. */
  public void changeAttributes(String syscall, IntConsumer call) {
    throw bad(syscall);
  }

  @Override
  public void close() {
    throw bad("close");
  }

  private static SystemException bad(String syscall) {
    return new SystemException(ErrorCode.EBADF, syscall);
  }
}
