package dev.gyre.http;

import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.Streams;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Collects a body up to a limit. It grows by what arrives, never by what a peer announces. */
final class WholeBody implements ByteSink {
  private final IncomingBody body;
  private final int limit;
  private final ByteArrayOutputStream collected = new ByteArrayOutputStream();

  private WholeBody(IncomingBody body, int limit) {
    this.body = body;
    this.limit = limit;
  }

  static Promise<byte[]> of(IncomingBody body, long announcedLength, int limit) {
    // One that is complete speaks for itself: the answer to HEAD announces what it does not send.
    if (announcedLength > limit && !body.isComplete()) {
      return Promise.reject(body.loop, body.refuse(limit));
    }
    WholeBody whole = new WholeBody(body, limit);
    return Streams.pipe(body.loop, body, whole).then(_ -> whole.collected.toByteArray());
  }

  @Override
  public Promise<@Nullable Void> send(ByteBuffer data) {
    if (data.remaining() > limit - collected.size()) {
      return Promise.<@Nullable Void>reject(body.loop, body.refuse(limit));
    }
    byte[] piece = new byte[data.remaining()];
    data.get(data.position(), piece);
    collected.writeBytes(piece);
    return finish();
  }

  @Override
  public Promise<@Nullable Void> finish() {
    return Promise.<@Nullable Void>resolve(body.loop, null);
  }

  @Override
  public void close() {
    collected.reset();
  }
}
