package dev.gyre.web;

import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Compresses a stream. Each piece is flushed, so a slow stream is not held back. */
final class GzipSource implements ByteSource {
  private final ByteSource plain;
  private final ByteArrayOutputStream coded = new ByteArrayOutputStream();
  private @Nullable GZIPOutputStream gzip;
  private @Nullable Promise<@Nullable ByteBuffer> last;
  private boolean ended;

  GzipSource(ByteSource plain) {
    this.plain = plain;
  }

  static byte[] compress(ByteBuffer bytes) {
    ByteArrayOutputStream coded = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(coded)) {
      Channels.newChannel(gzip).write(bytes);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return coded.toByteArray();
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    // A source need not answer a read after its end, so the one that found it is used again.
    if (last == null || !ended) {
      last = plain.read();
    }
    return last.<@Nullable ByteBuffer>then(piece -> ended ? null : encode(piece));
  }

  @Override
  public void close() {
    plain.close();
    if (gzip != null && !ended) {
      // That frees the compressor's native memory.
      encode(null);
    }
    ended = true;
  }

  private ByteBuffer encode(@Nullable ByteBuffer piece) {
    try {
      gzip = gzip != null ? gzip : new GZIPOutputStream(coded, 8192, true);
      if (piece == null) {
        ended = true;
        gzip.close();
      } else {
        Channels.newChannel(gzip).write(piece);
        gzip.flush();
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    ByteBuffer next = ByteBuffer.wrap(coded.toByteArray());
    coded.reset();
    return next;
  }
}
