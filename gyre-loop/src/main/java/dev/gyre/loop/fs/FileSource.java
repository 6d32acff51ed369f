package dev.gyre.loop.fs;

import static dev.gyre.loop.backend.FileCalls.CURRENT_POSITION;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A file as a stream. It reads only when asked, so it holds one chunk at most. */
final class FileSource implements ByteSource {
  private static final int CHUNK_SIZE = 64 * 1024;

  private final EventLoop loop;
  private final SyncFile file;
  private final CallQueue queue;
  private @Nullable Deferred<@Nullable ByteBuffer> reader;

  /** The chunk not yet handed over. It outlives a cancelled read, so that no bytes are lost. */
  private @Nullable Promise<@Nullable ByteBuffer> next;

  private boolean closed;

  // Used by the queue's calls alone, which run one after another.
  private long position;
  private long remaining;

  FileSource(EventLoop loop, SyncFile file, CallQueue queue, long position, long length) {
    this.loop = loop;
    this.file = file;
    this.queue = queue;
    this.position = position;
    remaining = length;
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    LoopDoor.forHandles(loop).checkThread();
    Deferred<@Nullable ByteBuffer> outcome = new Deferred<@Nullable ByteBuffer>(loop);
    if (closed) {
      outcome.reject(new SystemException(ErrorCode.EBADF, "read").withPath(file.name.text()));
    } else if (reader != null) {
      outcome.reject(new IllegalStateException("A read is already pending"));
    } else {
      reader = outcome;
      outcome.onCancel(() -> reader = null);
      if (next == null) {
        next = queue.<@Nullable ByteBuffer>call("read", this::readChunk);
      }
      next.then(
          chunk -> settle(outcome, () -> outcome.resolve(chunk)),
          reason -> settle(outcome, () -> outcome.reject(reason)));
    }
    return outcome.promise();
  }

  @Override
  public void close() {
    queue.closeOnce(file::close);
    closed = true;
  }

  private boolean settle(Deferred<@Nullable ByteBuffer> outcome, Runnable how) {
    boolean wanted = outcome.promise().isPending();
    if (wanted) {
      reader = null;
      next = null;
      how.run();
    }
    return wanted;
  }

  private @Nullable ByteBuffer readChunk() {
    boolean ended = true;
    try {
      ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(remaining, CHUNK_SIZE));
      int count = remaining == 0 ? -1 : file.readAt(chunk, position);
      if (count < 0) {
        remaining = 0;
        return null;
      }
      ended = false;
      remaining -= count;
      position += position == CURRENT_POSITION ? 0 : count;
      return chunk.flip();
    } finally {
      if (ended) {
        file.close();
      }
    }
  }
}
