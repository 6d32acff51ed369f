package dev.gyre.http;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.HttpParser;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A body on its way to its reader. Its supply holds back while it {@link #isFull}. */
final class IncomingBody implements ByteSource {
  /** Where the bytes come from. */
  interface Supply {
    void bodyWanted(IncomingBody body);

    void bodyClosed(IncomingBody body);
  }

  final EventLoop loop;
  private final Supply supply;
  private @Nullable ByteBuffer ready;
  private @Nullable Deferred<@Nullable ByteBuffer> reader;
  private Fields trailers = Fields.NONE;
  private @Nullable RuntimeException failure;
  private boolean isJoined;
  private boolean complete;
  private boolean wanted;
  private boolean closed;

  IncomingBody(EventLoop loop, Supply supply) {
    this.loop = loop;
    this.supply = supply;
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    Deferred<@Nullable ByteBuffer> next = new Deferred<@Nullable ByteBuffer>(loop);
    if (reader != null) {
      throw new IllegalStateException("The last read() is still pending");
    }
    wanted = true;
    reader = next;
    next.onCancel(() -> reader = null);
    answer();
    supply.bodyWanted(this);
    return next.promise();
  }

  /** What has not been read is dropped, as is what has yet to arrive. */
  @Override
  public void close() {
    LoopDoor.forHandles(loop).checkThread();
    if (!closed) {
      closed = true;
      ready = null;
      answer();
      supply.bodyClosed(this);
    }
  }

  /** Takes all that the parser has of this body. */
  void fillFrom(HttpParser parser) {
    while (!complete) {
      switch (parser.next()) {
        case NEED_INPUT -> {
          return;
        }
        case DATA -> add(parser.takeData());
        case END -> complete(parser.takeTrailers());
        case HEAD -> throw new AssertionError("A head inside a body");
      }
    }
  }

  /**
   * Takes the buffer over. Pieces that wait are joined, so that tiny ones cost only their bytes.
   */
  void add(ByteBuffer data) {
    if (closed) {
      return;
    }
    ByteBuffer waiting = ready;
    if (waiting == null) {
      ready = data;
      isJoined = false;
    } else {
      int added = data.remaining();
      if (!isJoined || waiting.capacity() - waiting.limit() < added) {
        waiting = ByteBuffer.allocate(2 * waiting.remaining() + added).put(waiting).flip();
        isJoined = true;
      }
      int end = waiting.limit();
      ready = waiting.limit(end + added).put(end, data, data.position(), added);
    }
    answer();
  }

  void complete(Fields lastFields) {
    complete = true;
    trailers = lastFields;
    answer();
  }

  /** Has no effect on a body that has all arrived. */
  void fail(Throwable reason) {
    if (!complete && failure == null) {
      failure =
          reason instanceof RuntimeException unchecked
              ? unchecked
              : new CompletionException(reason);
      answer();
    }
  }

  /** Drops the body because of its size, whether it has all arrived or not. */
  HttpException refuse(long limit) {
    HttpException tooLarge =
        new HttpException(
            "ERR_HTTP_BODY_TOO_LARGE", 413, "The body is larger than " + limit + " bytes");
    failure = tooLarge;
    close();
    return tooLarge;
  }

  boolean isFull() {
    return ready != null;
  }

  /** Whether a read is pending. */
  boolean isAwaited() {
    return reader != null;
  }

  int heldBytes() {
    return ready == null ? 0 : ready.capacity();
  }

  boolean isComplete() {
    return complete;
  }

  boolean isClosed() {
    return closed;
  }

  /** Whether anything has begun to read it. */
  boolean isWanted() {
    return wanted;
  }

  @Nullable RuntimeException failure() {
    return failure;
  }

  Fields trailers() {
    return trailers;
  }

  private void answer() {
    Deferred<@Nullable ByteBuffer> waiting = reader;
    if (waiting == null) {
      return;
    }
    if (ready != null) {
      waiting.resolve(ready);
      ready = null;
    } else if (failure != null) {
      waiting.reject(failure);
    } else if (closed) {
      waiting.reject(new CancellationException("The body was closed, or dropped as unwanted"));
    } else if (complete) {
      waiting.resolve(null);
    } else {
      return;
    }
    reader = null;
  }
}
