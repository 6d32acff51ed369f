package dev.gyre.node.fs;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** An open resource of the class path. */
final class MemoryDescriptor extends Descriptor {
  private final byte[] contents;
  private int current;

  MemoryDescriptor(byte[] contents) {
    this.contents = contents;
  }

  @Override
  public synchronized int read(ByteBuffer into, long position) {
    boolean advances = position == FileCalls.CURRENT_POSITION;
    int start = advances ? current : Math.clamp(position, 0, contents.length);
    int count = Math.min(into.remaining(), contents.length - start);
    into.put(contents, start, count);
    current += advances ? count : 0;
    return count;
  }

  @Override
  public synchronized byte[] readToEnd() {
    byte[] rest = Arrays.copyOfRange(contents, current, contents.length);
    current = contents.length;
    return rest;
  }

  @Override
  public FileStat stat() {
    return ClassPathMount.describe(FileStat.REGULAR | 0444, contents.length);
  }

  @Override
  public void close() {}
}
