package dev.gyre.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.LockSupport;

/**
 * Standard output or error, whose writes wait for the reader. Any process that shares a pipe can
 * make it non-blocking, and a plain stream would then fail halfway through a write.
 */
final class StandardOutput extends OutputStream {
  /** The JDK copies each write to native memory, and keeps that. */
  private static final int MAX_WRITE = 64 * 1024;

  private static final long RETRY_NANOS = 1_000_000;

  private final FileChannel channel;

  StandardOutput(FileDescriptor descriptor) {
    channel = new FileOutputStream(descriptor).getChannel();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int size = Math.min(length - done, MAX_WRITE);
      int written = channel.write(ByteBuffer.wrap(bytes, offset + done, size));
      if (written == 0) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
      done += written;
    }
  }
}
