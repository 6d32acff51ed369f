package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A standard stream that the host supplies, which looks like a pipe. */
final class HostedStream extends Descriptor {
  private static final int MAX_READ = 64 * 1024;

  private final InputStream input;

  HostedStream(InputStream input) {
    this.input = input;
  }

  @Override
  public int read(ByteBuffer into, long position) {
    if (position != FileCalls.CURRENT_POSITION) {
      throw new SystemException(ErrorCode.ESPIPE, "read");
    }
    try {
      byte[] bytes = new byte[Math.min(into.remaining(), MAX_READ)];
      int count = Math.max(0, input.read(bytes));
      into.put(bytes, 0, count);
      return count;
    } catch (IOException _) {
      throw new SystemException(ErrorCode.EIO, "read");
    }
  }

  @Override
  public byte[] readToEnd() {
    try {
      return input.readAllBytes();
    } catch (IOException _) {
      throw new SystemException(ErrorCode.EIO, "read");
    }
  }

  @Override
  public FileStat stat() {
    return ClassPathMount.describe(FileStat.FIFO | 0600, 0);
  }

  /** The stream is the host's to close. */
  @Override
  public void close() {}
}
