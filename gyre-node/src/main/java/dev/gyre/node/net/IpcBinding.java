package dev.gyre.node.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.SocketChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connection between a parent and its child, and the sockets that travel on it. */
public final class IpcBinding {
  private final Host host;

  private IpcBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    IpcBinding ipc = new IpcBinding(host);
    exports.function("inherit", a -> ipc.inherit(a.int32(0)));
    exports.procedure("enclose", a -> courier(a).enclose(channelOf(a.opaque(1, Object.class))));
    exports.function("takeEnclosed", a -> ipc.describe(courier(a).takeEnclosed()));
  }

  /** For calls that name a descriptor. Those of a host's JVM are not its programs' to take. */
  static Sharing sharing(Host host) {
    Backend backend = LoopDoor.forHandles(host.loop).backendForOpening();
    backend.requireReal("sockets by descriptor");
    host.permissions.checkNetwork("a descriptor");
    if (!host.hosting.ownsProcess()) {
      throw JsError.error(
          "ERR_GYRE_UNSUPPORTED",
          "Gyre does not support sockets by descriptor in a program that shares its process");
    }
    return backend.network().sharing();
  }

  /** Takes over the socket that the parent laid, so that closing it tells the parent. */
  private Opaque inherit(int fd) {
    Backend backend = LoopDoor.forHandles(host.loop).backendForOpening();
    StreamChannel channel = sharing(host).courier(fd);
    if (fd > 2) {
      backend.files().close(fd);
    }
    return new Opaque(host.own(Adoption.stream(host.loop, channel)));
  }

  /** [kind, what the binding for that kind takes] */
  private @Nullable List<Object> describe(@Nullable SocketChannel socket) {
    if (socket == null) {
      return null;
    }
    try {
      host.permissions.checkNetwork("a socket of another process");
    } catch (RuntimeException denied) {
      socket.close();
      throw denied;
    }
    return switch (socket) {
      case ListenChannel channel ->
          List.of("listener", new Opaque(new Listener(host, channel, () -> {})));
      case DatagramChannel channel -> List.of("udp", new Opaque(UdpBinding.Udp.of(host, channel)));
      default ->
          List.of(
              "stream", new Opaque(host.own(Adoption.stream(host.loop, (StreamChannel) socket))));
    };
  }

  private static SocketChannel channelOf(Object socket) {
    SocketChannel channel =
        switch (socket) {
          case Listener listener -> listener.isClosed() ? null : listener.channel;
          case UdpBinding.Udp udp -> udp.socket().isClosed() ? null : udp.channel();
          case StreamHandle stream when !stream.isClosed() && !(stream instanceof Pipe) ->
              LoopDoor.channelOf(stream, StreamChannel.class);
          default -> null;
        };
    if (channel == null) {
      throw new SystemException(ErrorCode.EBADF, "write");
    }
    return channel;
  }

  private static Sharing.Courier courier(Arguments a) {
    return (Sharing.Courier) channelOf(a.opaque(0, StreamHandle.class));
  }
}
