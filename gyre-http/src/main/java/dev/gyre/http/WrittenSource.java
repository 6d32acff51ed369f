package dev.gyre.http;

import dev.gyre.http.wire.Fields;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets a reader have what a writer sends. Each send is fulfilled once it has been read. */
final class WrittenSource implements ByteSink, IncomingBody.Supply {
  /** What a writer that does not wait for its sends may pile up. */
  private static final int MOST_UNREAD = 64 * 1024 * 1024;

  private final IncomingBody body;
  private final List<Deferred<@Nullable Void>> sends = new ArrayList<>();

  private WrittenSource(EventLoop loop) {
    body = new IncomingBody(loop, this);
  }

  static ByteSource of(EventLoop loop, Consumer<? super ByteSink> writer) {
    WrittenSource pipe = new WrittenSource(loop);
    writer.accept(pipe);
    return pipe.body;
  }

  @Override
  public Promise<@Nullable Void> send(ByteBuffer data) {
    if (body.isComplete()) {
      throw new IllegalStateException("The body has been finished");
    }
    if (body.heldBytes() > MOST_UNREAD) {
      body.fail(new IllegalStateException("The writer does not wait for its sends"));
    }
    if (body.failure() == null && data.hasRemaining()) {
      body.add(ByteBuffer.allocate(data.remaining()).put(data.duplicate()).flip());
    }
    return whenRead();
  }

  @Override
  public Promise<@Nullable Void> finish() {
    if (body.failure() == null) {
      body.complete(Fields.NONE);
    }
    return whenRead();
  }

  @Override
  public void close() {
    body.fail(new CancellationException("The body was closed before it was finished"));
  }

  @Override
  public void bodyWanted(IncomingBody wanted) {
    settle();
  }

  @Override
  public void bodyClosed(IncomingBody closed) {
    settle();
  }

  private Promise<@Nullable Void> whenRead() {
    Deferred<@Nullable Void> read = new Deferred<@Nullable Void>(body.loop);
    sends.add(read);
    settle();
    return read.promise();
  }

  private void settle() {
    RuntimeException failure = body.failure();
    if (failure != null || (body.isClosed() && !body.isComplete())) {
      Throwable reason = failure != null ? failure : new CancellationException("The reader left");
      sends.forEach(send -> send.reject(reason));
      sends.clear();
    } else if (!body.isFull()) {
      for (Deferred<@Nullable Void> send : sends) {
        send.resolve(null);
      }
      sends.clear();
    }
  }
}
