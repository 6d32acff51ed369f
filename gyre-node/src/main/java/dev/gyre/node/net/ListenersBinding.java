package dev.gyre.node.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.EnumSet;
import java.util.Set;

/** Listening sockets, on a port, a path or a descriptor. Opening one throws why it failed. */
public final class ListenersBinding {
  private static final Set<ErrorCode> NO_IPV6 =
      EnumSet.of(ErrorCode.EAFNOSUPPORT, ErrorCode.EADDRNOTAVAIL, ErrorCode.ENOTSUP);

  private final Host host;

  private ListenersBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    ListenersBinding listeners = new ListenersBinding(host);
    exports.function("onPort", a -> listeners.hold(listeners.onPort(a), () -> {}));
    exports.function("onPath", listeners::onPath);
    exports.function(
        "onDescriptor",
        a ->
            listeners.hold(
                IpcBinding.sharing(host).adoptListener(a.int32(0), a.int32(1)), () -> {}));
    exports.function("accept", a -> new Opaque(listener(a).accept(a.value(1), a.value(2))));
    exports.function("address", ListenersBinding::address);
    exports.function("descriptor", a -> IpcBinding.sharing(host).descriptorOf(listener(a).channel));
    exports.procedure("close", a -> listener(a).close());
  }

  /** (ip or null for all, port, backlog, ipv6Only, reusePort) */
  private ListenChannel onPort(Arguments a) {
    host.permissions.checkNetwork("port " + a.int32(1));
    if (!a.isAbsent(0)) {
      return onPort(a.string(0), a);
    }
    try {
      return onPort("::", a);
    } catch (SystemException failure) {
      if (!NO_IPV6.contains(failure.code())) {
        throw failure;
      }
      return onPort("0.0.0.0", a);
    }
  }

  private ListenChannel onPort(String ip, Arguments a) {
    Set<SocketSetting> switchedOn = EnumSet.noneOf(SocketSetting.class);
    if (a.bool(3) && ip.contains(":")) {
      switchedOn.add(SocketSetting.IPV6_ONLY);
    }
    if (a.bool(4)) {
      switchedOn.add(SocketSetting.REUSE_PORT);
    }
    return network().listen(Addresses.endpoint(ip, a.int32(1), "listen"), a.int32(2), switchedOn);
  }

  /** (path, the folder that it is relative to, backlog) */
  private Opaque onPath(Arguments a) {
    LocalAddress local =
        LocalAddress.of(
            a.string(0),
            a.string(1),
            LoopDoor.forHandles(host.loop).backendForOpening(),
            host.permissions,
            "listen");
    try {
      return hold(network().listen(local.address(), a.int32(2), Set.of()), local.release());
    } catch (SystemException failure) {
      local.release().run();
      // As libuv, which says this to agree with Windows.
      throw failure.code() == ErrorCode.ENOENT
          ? new SystemException(ErrorCode.EACCES, "listen")
          : failure;
    }
  }

  /** [ip, port], or a path. */
  private static Object address(Arguments a) {
    var address = listener(a).channel.localAddress();
    return address instanceof InetSocketAddress inet
        ? Addresses.describe(inet)
        : ((UnixDomainSocketAddress) address).getPath().toString();
  }

  private Opaque hold(ListenChannel channel, Runnable afterClose) {
    return new Opaque(new Listener(host, channel, afterClose));
  }

  private Network network() {
    return LoopDoor.forHandles(host.loop).backendForOpening().network();
  }

  private static Listener listener(Arguments a) {
    return a.opaque(0, Listener.class);
  }
}
