package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.backend.readiness.BlockingStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Channels over the JDK's blocking streams. One that is not owned stays open. */
final class JdkStreams {
  private JdkStreams() {}

  static StreamChannel reading(NioBackend backend, InputStream in, boolean owned) {
    return new BlockingStream(
        backend,
        false,
        into ->
            NioErrors.call("read", () -> in.read(into.array(), into.arrayOffset(), into.limit())),
        owned ? () -> discard(in) : () -> {});
  }

  static StreamChannel writing(NioBackend backend, OutputStream out, boolean owned) {
    return new BlockingStream(
        backend, true, from -> write(out, from), owned ? () -> discard(out) : () -> {});
  }

  private static int write(OutputStream out, ByteBuffer from) {
    try {
      out.write(from.array(), from.arrayOffset(), from.limit());
      out.flush();
      return from.limit();
    } catch (IOException failure) {
      // The JDK closes the input of a child that has ended.
      throw "Stream closed".equalsIgnoreCase(failure.getMessage())
          ? new SystemException(ErrorCode.EPIPE, "write")
          : NioErrors.translate(failure, "write");
    }
  }

  private static void discard(Closeable stream) {
    try {
      stream.close();
    } catch (IOException _) {
      // Every write was flushed, so this only repeats a failure that has been reported.
    }
  }
}
