package dev.gyre.http;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source that is opened by its first read. */
final class PromisedSource implements ByteSource {
  private final EventLoop loop;
  private final Supplier<Promise<ByteSource>> opener;
  private @Nullable Promise<ByteSource> opened;

  PromisedSource(EventLoop loop, Supplier<Promise<ByteSource>> opener) {
    this.loop = loop;
    this.opener = opener;
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    if (opened == null) {
      opened = opener.get();
    }
    return opened.<@Nullable ByteBuffer>thenCompose(ByteSource::read);
  }

  @Override
  public void close() {
    if (opened == null) {
      opened = Promise.reject(loop, new CancellationException("The body was closed"));
    }
    var _ = opened.thenAccept(ByteSource::close).recover(_ -> null);
  }
}
