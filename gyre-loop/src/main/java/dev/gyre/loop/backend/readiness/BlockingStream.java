package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.OneWayChannel;
import java.nio.ByteBuffer;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;

/** A one-way stream over blocking calls. A write completes only when the system has taken it. */
public final class BlockingStream extends ThreadedChannel implements OneWayChannel {
  private final boolean writes;
  private final ToIntFunction<ByteBuffer> transfer;
  private final Runnable release;

  /** The thread's own, as a call can outlast its operation. */
  private ByteBuffer chunk = ByteBuffer.allocate(0);

  /**
   * {@code transfer} reads into or writes from a heap buffer and returns the count; a read gives 0
   * or less at the end. {@code release} must neither block nor throw.
   */
  public BlockingStream(
      ReadinessBackend backend,
      boolean writes,
      ToIntFunction<ByteBuffer> transfer,
      Runnable release) {
    super(backend, "gyre-stream");
    this.writes = writes;
    this.transfer = transfer;
    this.release = release;
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    if (!writes) {
      throw new SystemException(ErrorCode.EBADF, "write");
    }
    return 0;
  }

  @Override
  public void shutdownOutput() {
    if (writes) {
      close();
    }
  }

  @Override
  protected IntSupplier prepare(ChannelOperation operation) {
    if (chunk.capacity() == 0) {
      chunk = ByteBuffer.allocate(READ_SIZE);
    }
    ByteBuffer buffer = chunk.clear();
    if (operation instanceof ChannelOperation.Write write) {
      int length = Math.min(write.data.remaining(), READ_SIZE);
      buffer.put(0, write.data, write.data.position(), length).limit(length);
    }
    return () -> transfer.applyAsInt(buffer);
  }

  @Override
  protected boolean conclude(ChannelOperation operation, int count) {
    if (operation instanceof ChannelOperation.Write write) {
      return !write.data.position(write.data.position() + count).hasRemaining();
    }
    ((ChannelOperation.Read) operation).data =
        count <= 0 ? null : chunk.slice(0, count).asReadOnlyBuffer();
    return true;
  }

  @Override
  protected void closeDescriptor() {
    retire(release);
  }
}
