package dev.gyre.http;

import dev.gyre.http.wire.Fields;
import dev.gyre.loop.Promise;
import dev.gyre.loop.fs.AsyncFile;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one body goes after its head, in the framing of either version of HTTP. */
interface BodyChannel {
  /** The buffer is the caller's again on return. */
  void write(ByteBuffer data);

  /** For a part of an array that is never changed, and so needs no copy. */
  void lend(ByteBuffer data);

  void end(Fields trailers);

  /** Calls back, never inline, when the connection has taken all that was written, or cannot. */
  void whenWritten(Consumer<@Nullable RuntimeException> done);

  /** As {@link AsyncFile#trySendLastTo}, or null if this channel could never send a file so. */
  default @Nullable Promise<Long> trySend(AsyncFile file, long position, long count) {
    return null;
  }
}
