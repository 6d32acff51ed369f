package dev.gyre.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.stream.Stream;

/** A source that says how far it has been read, and when it is closed. */
final class Pieces implements ByteSource {
  private final EventLoop loop;
  private final Iterator<String> pieces;
  private final Deferred<Void> closed;
  int reads;

  Pieces(EventLoop loop, Stream<String> pieces) {
    this.loop = loop;
    this.pieces = pieces.iterator();
    closed = new Deferred<>(loop);
  }

  static Pieces of(EventLoop loop, String... pieces) {
    return new Pieces(loop, Stream.of(pieces));
  }

  static Pieces endless(EventLoop loop) {
    String piece = "x".repeat(64 * 1024);
    return new Pieces(loop, Stream.generate(() -> piece));
  }

  Promise<Void> closed() {
    return closed.promise();
  }

  @Override
  public Promise<ByteBuffer> read() {
    reads++;
    return Promise.resolve(loop, pieces.hasNext() ? UTF_8.encode(pieces.next()) : null);
  }

  @Override
  public void close() {
    closed.resolve(null);
  }
}
