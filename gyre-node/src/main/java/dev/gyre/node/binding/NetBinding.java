package dev.gyre.node.binding;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.internal.IpLiterals;
import dev.gyre.loop.internal.Services;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsError;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** TCP servers and sockets. JavaScript's streams decide when a socket ends and closes. */
final class NetBinding {
  private final Host host;

  private NetBinding(Host host) {
    this.host = host;
  }

  static void install(Exports exports, Host host) {
    NetBinding net = new NetBinding(host);
    exports.function("listen", net::listen);
    exports.function("serverAddress", NetBinding::serverAddress);

    exports.function("connect", net::connect);
    exports.function("cancelConnect", a -> a.opaque(0, Promise.class).cancel());
    exports.procedure("attach", net::attach);
    exports.procedure("pause", a -> socket(a).pause());
    exports.procedure("resume", a -> socket(a).resume());
    exports.function("write", net::write);
    exports.procedure("end", a -> socket(a).end(net.done(a.value(1))));
    exports.function("localAddress", a -> describe(socket(a).localAddress()));
    exports.function("remoteAddress", a -> describe(socket(a).remoteAddress()));
    exports.procedure("setNoDelay", a -> socket(a).setNoDelay(a.bool(1)));
    exports.procedure("setKeepAlive", NetBinding::setKeepAlive);
    exports.procedure("reset", a -> socket(a).reset());

    exports.procedure("ref", a -> a.opaque(0, Handle.class).ref());
    exports.procedure("unref", a -> a.opaque(0, Handle.class).unref());
    exports.procedure("close", a -> a.opaque(0, Handle.class).close());
    exports.procedure("inClosePhase", a -> net.inClosePhase(a.value(0)));
  }

  /** (ip or undefined, port, backlog, onConnection, onError) */
  private Opaque listen(Arguments a) {
    host.permissions.checkNetwork("port " + a.int32(1));
    JsValue onConnection = a.value(3);
    JsValue onError = a.value(4);
    InetSocketAddress address = a.isAbsent(0) ? null : address(a);
    TcpServer server =
        TcpServer.create(host.loop, socket -> host.call(onConnection, new Opaque(host.own(socket))))
            .onError(error -> host.call(onError, error));
    host.own(server);
    return new Opaque(
        address == null
            ? server.listen(a.int32(1), a.int32(2))
            : server.listen(address, a.int32(2)));
  }

  private static @Nullable Object serverAddress(Arguments a) {
    TcpServer server = a.opaque(0, TcpServer.class);
    return server.isActive() ? describe(server.address()) : null;
  }

  /** (ip, port, time limit in milliseconds or 0, callback) */
  private Opaque connect(Arguments a) {
    host.permissions.checkNetwork(a.string(0) + ":" + a.int32(1));
    Promise<TcpSocket> connecting = TcpSocket.connect(host.loop, address(a));
    if (a.int32(2) > 0) {
      connecting =
          connecting
              .timeout(Duration.ofMillis(a.int32(2)))
              .recoverWith(
                  reason ->
                      Promise.reject(
                          host.loop,
                          reason instanceof TimeoutException
                              ? new SystemException(ErrorCode.ETIMEDOUT, "connect")
                              : reason));
    }
    host.reply(connecting, a.value(3), socket -> new Opaque(host.own(socket)));
    return new Opaque(connecting);
  }

  /** (socket, onData, onEnd, onError). The socket starts paused. */
  private void attach(Arguments a) {
    JsValue onData = a.value(1);
    JsValue onEnd = a.value(2);
    JsValue onError = a.value(3);
    socket(a).pause();
    socket(a)
        .setAllowHalfOpen(true)
        .setAutoClose(false)
        .onData(data -> host.call(onData, (Object) ProcessBinding.copyOf(data)))
        .onEnd(() -> host.call(onEnd))
        .onError(error -> host.call(onError, error));
  }

  /** (socket, bytes, callback). Returns true, and never calls back, if all was written at once. */
  private boolean write(Arguments a) {
    TcpSocket socket = socket(a);
    ByteBuffer data = a.bytes(1);
    data.position(socket.tryWrite(data));
    if (data.hasRemaining()) {
      socket.write(data, done(a.value(2)));
    }
    return !data.hasRemaining();
  }

  /** (socket, enable, idle milliseconds or 0 for the system's) */
  private static void setKeepAlive(Arguments a) {
    if (a.bool(1) && a.int64(2) >= 1000) {
      socket(a).setKeepAlive(Duration.ofMillis(a.int64(2)));
    } else {
      socket(a).setKeepAlive(a.bool(1));
    }
  }

  private void inClosePhase(JsValue callback) {
    Services.of(host.loop).inClosePhase(() -> host.call(callback));
  }

  private Consumer<@Nullable SystemException> done(JsValue callback) {
    return error -> host.call(callback, error);
  }

  private static TcpSocket socket(Arguments a) {
    return a.opaque(0, TcpSocket.class);
  }

  private static InetSocketAddress address(Arguments a) {
    InetAddress ip = IpLiterals.parse(a.string(0));
    if (ip == null) {
      throw JsError.typeError("ERR_INVALID_IP_ADDRESS", "Invalid IP address: " + a.string(0));
    }
    return new InetSocketAddress(ip, a.int32(1));
  }

  private static List<Object> describe(InetSocketAddress address) {
    return List.of(IpLiterals.format(address.getAddress()), address.getPort());
  }
}
