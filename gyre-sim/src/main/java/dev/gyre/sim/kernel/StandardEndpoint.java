package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.OneWayChannel;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * A real standard stream. Its calls block, and take no virtual time: how fast the other side is
 * must not reach the schedule.
 */
public final class StandardEndpoint extends Endpoint implements OneWayChannel {
  private static final InputStream IN = new FileInputStream(FileDescriptor.in);
  private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);

  private final int fd;

  public StandardEndpoint(Poller poller, int fd) {
    super(poller);
    this.fd = fd;
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    if (fd == 0) {
      throw new SystemException(ErrorCode.EBADF, "write");
    }
    try {
      (fd == 1 ? OUT : ERR).write(Inbound.copy(data, data.remaining()).array());
      return data.remaining();
    } catch (IOException failure) {
      throw failed(ErrorCode.EPIPE, "write", failure);
    }
  }

  @Override
  public void shutdownOutput() {}

  @Override
  boolean isReadable() {
    return fd == 0;
  }

  @Override
  boolean isWritable() {
    return true;
  }

  /** Only ever a read, as writes are taken whole. It fills its buffer, however the input comes. */
  @Override
  boolean attempt(ChannelOperation operation) {
    try {
      byte[] bytes = new byte[READ_SIZE];
      int count = IN.readNBytes(bytes, 0, bytes.length);
      ((ChannelOperation.Read) operation).data =
          count == 0 ? null : ByteBuffer.wrap(bytes, 0, count).asReadOnlyBuffer();
      return true;
    } catch (IOException failure) {
      throw failed(ErrorCode.EIO, "read", failure);
    }
  }

  @Override
  void release() {}

  private static SystemException failed(ErrorCode code, String syscall, IOException cause) {
    SystemException failure = new SystemException(code, syscall);
    failure.initCause(cause);
    return failure;
  }
}
