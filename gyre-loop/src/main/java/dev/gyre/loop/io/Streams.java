package dev.gyre.loop.io;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Joins byte streams to each other and to {@link Flow}, with backpressure throughout. Call these on
 * the loop's thread; the publishers and subscribers may then be used from any.
 */
public final class Streams {
  private Streams() {}

  /**
   * Copies all of {@code source} to {@code sink} and finishes that. The promise gives the count of
   * bytes. If either fails, or the promise is cancelled, both are closed.
   */
  public static Promise<Long> pipe(EventLoop loop, ByteSource source, ByteSink sink) {
    return new Pump(new Deferred<>(loop), source, sink).start();
  }

  /**
   * Publishes {@code source} to one subscriber, signalling on the loop's thread and reading at most
   * one buffer ahead of demand. The loop stays alive from now until the subscription ends. The
   * source is closed if that is by a failure or by cancelling.
   */
  public static Flow.Publisher<ByteBuffer> toPublisher(EventLoop loop, ByteSource source) {
    return new SourcePublisher(loop, source);
  }

  /**
   * Subscribes to {@code publisher}, requesting one buffer for each read. A pending read keeps the
   * loop alive. Closing the source cancels the subscription.
   */
  public static ByteSource fromPublisher(
      EventLoop loop, Flow.Publisher<? extends ByteBuffer> publisher) {
    SubscriberSource source = new SubscriberSource(loop);
    publisher.subscribe(source);
    return source;
  }

  /** One copy in progress. It holds one buffer at a time, and no chain of promises builds up. */
  private static final class Pump {
    private final Deferred<Long> result;
    private final ByteSource source;
    private final ByteSink sink;
    private long copied;

    Pump(Deferred<Long> result, ByteSource source, ByteSink sink) {
      this.result = result;
      this.source = source;
      this.sink = sink;
    }

    Promise<Long> start() {
      result.onCancel(this::closeBoth);
      readNext();
      return result.promise();
    }

    private void readNext() {
      if (result.promise().isPending()) {
        guard(source.read().thenAccept(this::forward));
      }
    }

    private void forward(@Nullable ByteBuffer data) {
      if (data == null) {
        guard(sink.finish().thenAccept(_ -> result.resolve(copied)));
      } else {
        copied += data.remaining();
        guard(sink.send(data).thenAccept(_ -> readNext()));
      }
    }

    private void guard(Promise<@Nullable Void> step) {
      step.recover(
          reason -> {
            result.reject(reason);
            closeBoth();
            return null;
          });
    }

    private void closeBoth() {
      try (sink) {
        source.close();
      }
    }
  }
}
