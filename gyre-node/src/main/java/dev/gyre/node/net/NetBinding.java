package dev.gyre.node.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UnixSocket;
import dev.gyre.node.codec.Encoding;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** TCP sockets, Unix sockets and pipes. JavaScript's streams decide when one ends and closes. */
public final class NetBinding {
  /** A long write waits in pieces, so that an idle timeout can see that it is making progress. */
  private static final int PIECE_SIZE = 64 * 1024;

  private final Host host;

  private NetBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    NetBinding net = new NetBinding(host);
    exports.function("connect", net::connect);
    exports.function("connectLocally", net::connectLocally);
    exports.function("cancelConnect", a -> a.opaque(0, Promise.class).cancel());
    exports.function("adopt", a -> new Opaque(host.own(net.adopt(a.int32(0)))));

    exports.procedure("attach", net::attach);
    exports.procedure("pause", a -> stream(a).pause());
    exports.procedure("resume", a -> stream(a).resume());
    exports.function("write", a -> net.write(a, a.bytes(1)));
    exports.function("writeText", net::writeText);
    exports.function("takeUnread", a -> stream(a).takeUnread());
    exports.procedure("unshift", a -> stream(a).unshift(a.bytes(1)));
    exports.function("unsent", a -> stream(a).bufferedBytes());
    exports.procedure("end", a -> stream(a).end(net.done(a.value(1))));

    exports.function("isTcp", a -> stream(a) instanceof TcpSocket);
    exports.function("localAddress", a -> Addresses.describe(socket(a).localAddress()));
    exports.function("remoteAddress", a -> Addresses.describe(socket(a).remoteAddress()));
    exports.procedure("setNoDelay", a -> tune(() -> socket(a).setNoDelay(a.bool(1))));
    exports.procedure("setTypeOfService", a -> socket(a).setTypeOfService(a.int32(1)));
    exports.procedure("setKeepAlive", a -> tune(() -> setKeepAlive(a)));
    exports.procedure("reset", a -> socket(a).reset());

    exports.procedure("ref", a -> a.opaque(0, Handle.class).ref());
    exports.procedure("unref", a -> a.opaque(0, Handle.class).unref());
    exports.procedure("close", a -> a.opaque(0, Handle.class).close());
    exports.procedure("inClosePhase", a -> net.inClosePhase(a.value(0)));
  }

  /** (ip, port, local ip or undefined, local port, callback) */
  private Opaque connect(Arguments a) {
    host.permissions.checkNetwork(a.string(0) + ":" + a.int32(1));
    InetSocketAddress remote = Addresses.endpoint(a.string(0), a.int32(1), "connect");
    return reply(
        a.isAbsent(2)
            ? TcpSocket.connect(host.loop, remote)
            : TcpSocket.connect(
                host.loop, remote, Addresses.endpoint(a.string(2), a.int32(3), "bind")),
        a.value(4));
  }

  /** (path, callback) */
  private Opaque connectLocally(Arguments a) {
    Backend backend = LoopDoor.forHandles(host.loop).backendForOpening();
    LocalAddress remote =
        LocalAddress.of(a.string(0), host.cwd(), backend, host.permissions, "connect");
    Promise<UnixSocket> connecting = UnixSocket.connect(LoopDoor.key(host.loop), remote.address());
    remote.release().run();
    return reply(connecting, a.value(1));
  }

  private Opaque reply(Promise<? extends StreamHandle> connecting, JsValue callback) {
    host.reply(connecting, callback, socket -> new Opaque(host.own(socket)));
    return new Opaque(connecting);
  }

  /** A standard stream is shared with the rest of the JVM, so it stays as it is. */
  private StreamHandle adopt(int fd) {
    Sharing sharing = IpcBinding.sharing(host);
    if (fd <= 2) {
      StreamChannel standard =
          LoopDoor.forHandles(host.loop).backendForOpening().pipes().standardStream(fd);
      return new Pipe(LoopDoor.key(host.loop, standard), fd > 0);
    }
    StreamChannel channel = sharing.adoptStream(fd);
    try {
      return Adoption.stream(host.loop, channel);
    } catch (SystemException _) {
      // It has no address, so it is a pipe.
      return new Pipe(LoopDoor.key(host.loop, channel), false);
    }
  }

  /** (stream, onData, onEnd, onError), in place of any earlier ones. The stream starts paused. */
  private void attach(Arguments a) {
    JsValue onData = a.value(1);
    JsValue onEnd = a.value(2);
    JsValue onError = a.value(3);
    stream(a).removeListeners();
    stream(a).pause();
    stream(a)
        .setAllowHalfOpen(true)
        .setAutoClose(false)
        .onData(data -> host.call(onData, (Object) Host.copyOf(data)))
        .onEnd(() -> host.call(onEnd))
        .onError(error -> host.call(onError, error));
  }

  /**
   * (stream, text, callback, whether Latin-1 and not UTF-8). The size, inverted if not all went.
   */
  private int writeText(Arguments a) {
    byte[] bytes = (a.bool(3) ? Encoding.LATIN1 : Encoding.UTF8).toBytes(a.string(1));
    return write(a, ByteBuffer.wrap(bytes)) ? bytes.length : ~bytes.length;
  }

  /** (stream, bytes, callback). Returns true, and never calls back, if all was written at once. */
  private boolean write(Arguments a, ByteBuffer data) {
    StreamHandle stream = stream(a);
    if (stream.isClosed()) {
      // A child's input closes when the child ends.
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
    data.position(stream.tryWrite(data));
    if (!data.hasRemaining()) {
      return true;
    }
    // As in Node, the bytes are not copied: they are the socket's until the callback.
    for (int at = data.position(); at < data.limit(); at += PIECE_SIZE) {
      stream.lend(data.slice(at, Math.min(PIECE_SIZE, data.limit() - at)));
    }
    stream.write(ByteBuffer.allocate(0), done(a.value(2)));
    return false;
  }

  /** (socket, enable, idle milliseconds or 0 for the system's) */
  private static void setKeepAlive(Arguments a) {
    if (a.bool(1) && a.int64(2) >= 1000) {
      socket(a).setKeepAlive(Duration.ofMillis(a.int64(2)));
    } else {
      socket(a).setKeepAlive(a.bool(1));
    }
  }

  /** As in Node, a connection goes on with what the system lets it set. */
  private static void tune(Runnable setting) {
    try {
      setting.run();
    } catch (SystemException _) {
      // Some Windows cannot set the idle time, and BSD refuses any option once the peer has reset.
    }
  }

  private void inClosePhase(JsValue callback) {
    LoopDoor.forHandles(host.loop).inClosePhase(() -> host.call(callback));
  }

  private Consumer<@Nullable SystemException> done(JsValue callback) {
    return error -> host.call(callback, error);
  }

  private static StreamHandle stream(Arguments a) {
    return a.opaque(0, StreamHandle.class);
  }

  private static TcpSocket socket(Arguments a) {
    return a.opaque(0, TcpSocket.class);
  }
}
