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
import org.jspecify.annotations.Nullable;

/** A body on its way from the parser to its reader. It holds the data of one read at most. */
final class IncomingBody implements ByteSource {
  /** The connection, which must not read while the body {@link #isFull}. */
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
        case DATA -> keep(parser.takeData());
        case END -> {
          complete = true;
          trailers = parser.takeTrailers();
        }
        case HEAD -> throw new AssertionError("A head inside a body");
      }
      answer();
    }
  }

  /** Has no effect on a body that has all arrived. */
  void fail(RuntimeException reason) {
    if (!complete && failure == null) {
      failure = reason;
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

  private void keep(ByteBuffer data) {
    if (ready != null) {
      throw new AssertionError("The connection read while the body was full");
    }
    ready = closed ? null : data;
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
