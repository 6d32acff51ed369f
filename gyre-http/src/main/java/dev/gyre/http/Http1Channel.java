package dev.gyre.http;

import dev.gyre.http.tls.TlsSocket;
import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.Promise;
import dev.gyre.loop.fs.AsyncFile;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A body on a connection of HTTP/1.1: in chunks, or as it is. */
final class Http1Channel implements BodyChannel {
  private static final int ROOM_FOR_FRAMING = 16;

  private final Outlet outlet;
  private final boolean chunked;

  Http1Channel(Outlet outlet, long framing) {
    this.outlet = outlet;
    chunked = framing == Head.CHUNKED;
  }

  @Override
  public void write(ByteBuffer data) {
    outlet.write(chunked ? chunk(data) : data);
  }

  @Override
  public void lend(ByteBuffer data) {
    outlet.lend(chunked ? chunk(data) : data);
  }

  @Override
  public void end(Fields trailers) {
    if (chunked) {
      Output last = new Output(ROOM_FOR_FRAMING).put("0").endLine();
      trailers.writeTo(last);
      outlet.write(last.endLine().take());
    }
  }

  @Override
  public void whenWritten(Consumer<@Nullable RuntimeException> done) {
    outlet.whenWritten(done::accept);
  }

  @Override
  public @Nullable Promise<Long> trySend(AsyncFile file, long position, long count) {
    return chunked || outlet.socket instanceof TlsSocket
        ? null
        : outlet.trySend(file, position, count);
  }

  private static ByteBuffer chunk(ByteBuffer data) {
    return new Output(data.remaining() + ROOM_FOR_FRAMING)
        .put(Integer.toHexString(data.remaining()))
        .endLine()
        .put(data)
        .endLine()
        .take();
  }
}
