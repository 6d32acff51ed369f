package dev.gyre.node.net;

import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.loop.net.address.IpLiterals;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** UDP sockets. Settings go by the names of {@link SocketSetting}. */
public final class UdpBinding {
  /** The handle waits and keeps the loop alive; what needs no waiting goes to its channel. */
  record Udp(UdpSocket socket, DatagramChannel channel) {
    static Udp of(Host host, DatagramChannel channel) {
      return new Udp(host.own(new UdpSocket(LoopDoor.key(host.loop, channel))), channel);
    }
  }

  private final Host host;

  private UdpBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    UdpBinding udp = new UdpBinding(host);
    exports.function("bind", udp::bind);
    exports.function(
        "adopt", a -> new Opaque(Udp.of(host, IpcBinding.sharing(host).adoptDatagram(a.int32(0)))));
    exports.procedure("receive", udp::receive);
    exports.procedure("pause", a -> socket(a).pause());
    exports.function("trySend", a -> channel(a).trySend(a.bytes(3), udp.target(a, "send")));
    exports.procedure(
        "send",
        a -> host.reply(socket(a).send(a.bytes(3), udp.target(a, "send")), a.value(4), _ -> null));
    exports.procedure("connect", a -> channel(a).connect(udp.target(a, "connect")));
    exports.procedure("disconnect", a -> channel(a).connect(null));
    exports.function("address", a -> Addresses.describe(socket(a).localAddress()));
    exports.function("get", a -> channel(a).get(SocketSetting.valueOf(a.string(1))));
    exports.procedure("set", a -> channel(a).set(SocketSetting.valueOf(a.string(1)), a.int32(2)));
    exports.procedure("setMembership", UdpBinding::setMembership);
    exports.procedure("setInterface", a -> channel(a).setMulticastInterface(via(a, 1)));
    exports.procedure("ref", a -> socket(a).ref());
    exports.procedure("unref", a -> socket(a).unref());
    exports.procedure("close", a -> socket(a).close());
  }

  /** (ip, port, the settings to switch on) */
  private Opaque bind(Arguments a) {
    host.permissions.checkNetwork("port " + a.int32(1));
    Set<SocketSetting> switchedOn = EnumSet.noneOf(SocketSetting.class);
    a.strings(2).forEach(name -> switchedOn.add(SocketSetting.valueOf(name)));
    InetSocketAddress local = Addresses.endpoint(a.string(0), a.int32(1), "bind");
    return new Opaque(
        Udp.of(
            host,
            LoopDoor.forHandles(host.loop).backendForOpening().network().bind(local, switchedOn)));
  }

  /** (socket, onMessage(bytes, ip, port), onError) */
  private void receive(Arguments a) {
    JsValue onMessage = a.value(1);
    JsValue onError = a.value(2);
    socket(a)
        .onError(error -> host.call(onError, error))
        .onMessage(
            message ->
                host.call(
                    onMessage,
                    Host.copyOf(message.data()),
                    IpLiterals.format(message.sender().getAddress()),
                    message.sender().getPort()));
  }

  /** (socket, ip, port, ...) */
  private InetSocketAddress target(Arguments a, String syscall) {
    host.permissions.checkNetwork(a.string(1));
    return Addresses.endpoint(a.string(1), a.int32(2), syscall);
  }

  /** (socket, group, source or undefined, interface or undefined, whether to join) */
  private static void setMembership(Arguments a) {
    channel(a)
        .setMembership(
            Addresses.ip(a.string(1), "setsockopt"),
            a.isAbsent(2) ? null : Addresses.ip(a.string(2), "setsockopt"),
            via(a, 3),
            a.bool(4));
  }

  private static @Nullable NetworkInterface via(Arguments a, int index) {
    return a.isAbsent(index) ? null : Addresses.interfaceOf(a.string(index), "setsockopt");
  }

  private static UdpSocket socket(Arguments a) {
    return a.opaque(0, Udp.class).socket();
  }

  private static DatagramChannel channel(Arguments a) {
    return a.opaque(0, Udp.class).channel();
  }
}
