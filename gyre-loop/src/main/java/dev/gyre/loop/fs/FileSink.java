package dev.gyre.loop.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.ByteSink;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A file as the end of a stream. Nothing is written after a failure, so the file has no gap. */
final class FileSink implements ByteSink {
  private static final long MAX_UNWRITTEN = 64L << 20;

  private final EventLoop loop;
  private final SyncFile file;
  private final CallQueue queue;
  private long unwritten;
  private @Nullable Promise<@Nullable Void> finishing;

  /** Why later sends are refused. Those already accepted are still written. */
  private @Nullable SystemException refusal;

  /** Why even accepted sends are dropped: a write failed, or the sink was closed. */
  private volatile @Nullable SystemException failure;

  FileSink(EventLoop loop, SyncFile file, CallQueue queue) {
    this.loop = loop;
    this.file = file;
    this.queue = queue;
  }

  @Override
  public Promise<@Nullable Void> send(ByteBuffer data) {
    LoopDoor.forHandles(loop).checkThread();
    int size = data.remaining();
    if (refusal == null
        && (queue.isFull() || (unwritten > 0 && unwritten + size > MAX_UNWRITTEN))) {
      refusal = error(ErrorCode.ENOBUFS);
    }
    if (refusal != null) {
      return Promise.<@Nullable Void>reject(loop, refusal);
    }
    ByteBuffer copy = ByteBuffer.allocate(size).put(data.duplicate()).flip();
    unwritten += size;
    return queue.run("write", () -> write(copy)).andFinally(() -> unwritten -= size);
  }

  @Override
  public Promise<@Nullable Void> finish() {
    LoopDoor.forHandles(loop).checkThread();
    if (finishing == null) {
      SystemException refused = refusal;
      refusal = error(ErrorCode.EPIPE);
      finishing =
          queue
              .closeOnce(file::close)
              .thenAccept(
                  _ -> {
                    throwIfSet(failure);
                    throwIfSet(refused);
                  });
    }
    return finishing;
  }

  @Override
  public void close() {
    queue.closeOnce(file::close);
    if (failure == null) {
      failure = error(ErrorCode.ECANCELED);
    }
    refusal = error(ErrorCode.EBADF);
  }

  private void write(ByteBuffer bytes) {
    throwIfSet(failure);
    try {
      file.write(bytes);
    } catch (SystemException failed) {
      failure = failed;
      file.close();
      throw failed;
    }
  }

  private SystemException error(ErrorCode code) {
    return new SystemException(code, "write").withPath(file.name.text());
  }

  private static void throwIfSet(@Nullable SystemException error) {
    if (error != null) {
      throw error;
    }
  }
}
