package dev.gyre.node.net;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.process.StandardStream;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Standard input, and the pipes to children and to a parent. JavaScript closes them. */
public final class PipesBinding {
  private static final int CHUNK_SIZE = 64 * 1024;

  private final Host host;

  private PipesBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    PipesBinding pipes = new PipesBinding(host);
    exports.function("openStdin", _ -> pipes.openStdin());
    exports.function("readGivenStdin", a -> pipes.readGivenStdin(a.bool(0)));
    exports.procedure("attach", pipes::attach);
    exports.procedure("pause", a -> pipe(a).pause());
    exports.procedure("resume", a -> pipe(a).resume());
    exports.function("write", pipes::write);
    exports.procedure("end", a -> pipe(a).end(pipes.done(a.value(1))));
    exports.function("isClosed", a -> a.opaque(0, Handle.class).isClosed());
    exports.procedure("ref", a -> a.opaque(0, Handle.class).ref());
    exports.procedure("unref", a -> a.opaque(0, Handle.class).unref());
    exports.procedure("close", a -> a.opaque(0, Handle.class).close());
  }

  private Opaque openStdin() {
    InputStream given = host.hosting.stdin();
    if (given == null) {
      return new Opaque(host.own(StandardStream.IN.open(host.loop)));
    }
    return new Opaque(host.own(InputFeed.open(host.loop, given)));
  }

  /** The next bytes of the host's stream, or those that have arrived. None at its end. */
  private byte[] readGivenStdin(boolean waits) {
    InputStream given = requireNonNullElse(host.hosting.stdin(), System.in);
    try {
      return given.readNBytes(waits ? CHUNK_SIZE : given.available());
    } catch (IOException _) {
      throw new SystemException(ErrorCode.EIO, "read");
    }
  }

  /** (pipe, onData, onEnd, onError). The pipe starts paused. */
  private void attach(Arguments a) {
    JsValue onData = a.value(1);
    JsValue onEnd = a.value(2);
    JsValue onError = a.value(3);
    pipe(a).pause();
    pipe(a)
        .setAllowHalfOpen(true)
        .setAutoClose(false)
        .onData(data -> host.call(onData, (Object) Host.copyOf(data)))
        .onEnd(() -> host.call(onEnd))
        .onError(error -> host.call(onError, error));
  }

  /** (pipe, bytes, callback). Returns true, and never calls back, if all was written at once. */
  private boolean write(Arguments a) {
    ByteBuffer data = a.bytes(1);
    data.position(pipe(a).tryWrite(data));
    if (!data.hasRemaining()) {
      return true;
    }
    pipe(a).write(data, done(a.value(2)));
    return false;
  }

  private Consumer<@Nullable SystemException> done(JsValue callback) {
    return error -> host.call(callback, error);
  }

  private static Pipe pipe(Arguments a) {
    return a.opaque(0, Pipe.class);
  }
}
