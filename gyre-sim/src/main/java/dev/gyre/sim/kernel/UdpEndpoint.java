package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.choice.Span;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A UDP socket. Between machines each datagram travels by itself, so that they can overtake. */
final class UdpEndpoint extends Endpoint implements DatagramChannel {
  private static final int MAX_IPV4_PAYLOAD = 65_507;
  private static final int MAX_IPV6_PAYLOAD = 65_527;
  private static final InetAddress BROADCAST = InetAddress.ofLiteral("255.255.255.255");

  /** About what Linux charges a buffer for a datagram, besides its bytes. */
  private static final int OVERHEAD = 768;

  private final Fabric fabric;
  private final Machine machine;
  private final InetSocketAddress bound;
  private final Queue<Datagram> arrived = new ArrayDeque<>();
  private final Set<InetAddress> groups = new HashSet<>();
  private @Nullable InetSocketAddress peer;
  private int capacity = 212_992;
  private int sendCapacity = capacity;
  private int used;
  private boolean refused;
  private boolean mayBroadcast;
  private boolean hearsOwnMulticast = true;

  private record Datagram(ByteBuffer data, InetSocketAddress sender, InetSocketAddress target) {}

  UdpEndpoint(
      Fabric fabric,
      Poller poller,
      Machine machine,
      InetSocketAddress address,
      Set<SocketSetting> switchedOn) {
    super(poller);
    this.fabric = fabric;
    this.machine = machine;
    boolean shared =
        switchedOn.contains(SocketSetting.REUSE_PORT)
            || switchedOn.contains(SocketSetting.REUSE_ADDRESS);
    boolean ipv6Only = switchedOn.contains(SocketSetting.IPV6_ONLY);
    bound = machine.udp.bind(this, address, ipv6Only, shared, "bind");
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress named) {
    InetSocketAddress target = named != null ? Machine.asDestination(named) : peer;
    if (target == null) {
      throw new SystemException(ErrorCode.EDESTADDRREQ, "send");
    }
    InetAddress to = target.getAddress();
    checkSendable(data.remaining(), target);
    reportRefusal("send");
    Datagram datagram =
        new Datagram(Inbound.copy(data, data.remaining()), machine.source(bound, to), target);
    Machine far = fabric.route(machine, to);
    if (isForMany(to)) {
      for (Machine each : fabric.machines()) {
        if (each != machine || hearsOwnMulticast || to.equals(BROADCAST)) {
          carry(machine, each, target.getPort(), () -> deliverToAll(each, datagram));
        }
      }
    } else if (far != null) {
      carry(machine, far, target.getPort(), () -> deliverToOne(far, datagram));
    }
    return true;
  }

  @Override
  public void connect(@Nullable InetSocketAddress peer) {
    this.peer = peer == null ? null : Machine.asDestination(peer);
  }

  @Override
  public void setMembership(
      InetAddress group,
      @Nullable InetAddress source,
      @Nullable NetworkInterface via,
      boolean member) {
    if (source != null) {
      throw new SystemException(ErrorCode.ENOTSUP, "setsockopt");
    }
    if (!group.isMulticastAddress()) {
      throw new SystemException(ErrorCode.EINVAL, "setsockopt");
    }
    if (member ? !groups.add(group) : !groups.remove(group)) {
      ErrorCode code = member ? ErrorCode.EADDRINUSE : ErrorCode.EADDRNOTAVAIL;
      throw new SystemException(code, "setsockopt");
    }
  }

  /** A machine has one interface. */
  @Override
  public void setMulticastInterface(@Nullable NetworkInterface via) {}

  @Override
  public int get(SocketSetting buffer) {
    return buffer == SocketSetting.RECEIVE_BUFFER ? capacity : sendCapacity;
  }

  @Override
  public SocketAddress localAddress() {
    return peer == null ? bound : machine.source(bound, peer.getAddress());
  }

  @Override
  public void set(SocketSetting setting, int value) {
    switch (setting) {
      case BROADCAST -> mayBroadcast = value != 0;
      case MULTICAST_LOOPBACK -> hearsOwnMulticast = value != 0;
      case RECEIVE_BUFFER -> capacity = Math.clamp(2L * value, 2304, 8 << 20);
      case SEND_BUFFER -> sendCapacity = Math.clamp(2L * value, 4608, 8 << 20);
      case TIME_TO_LIVE, MULTICAST_TIME_TO_LIVE -> {
        if (value > 255 || value < (setting == SocketSetting.TIME_TO_LIVE ? 1 : 0)) {
          throw new SystemException(ErrorCode.EINVAL, "setsockopt");
        }
      }
      default -> {}
    }
  }

  @Override
  boolean isReadable() {
    return refused || !arrived.isEmpty();
  }

  @Override
  boolean isWritable() {
    return true;
  }

  @Override
  boolean attempt(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Send send) {
      return trySend(send.data, send.target);
    }
    reportRefusal("recvmsg");
    Datagram datagram = arrived.remove();
    used -= datagram.data.remaining() + OVERHEAD;
    ChannelOperation.Receive receive = (ChannelOperation.Receive) operation;
    receive.data = datagram.data.asReadOnlyBuffer();
    receive.sender = datagram.sender;
    return true;
  }

  @Override
  void release() {
    machine.udp.unbind(this, bound.getPort());
  }

  private void checkSendable(int size, InetSocketAddress target) {
    InetAddress to = target.getAddress();
    boolean ipv6 = to instanceof Inet6Address;
    if (ipv6 && bound.getAddress() instanceof Inet4Address) {
      throw new SystemException(ErrorCode.EAFNOSUPPORT, "send");
    }
    if (size > (ipv6 ? MAX_IPV6_PAYLOAD : MAX_IPV4_PAYLOAD)) {
      throw new SystemException(ErrorCode.EMSGSIZE, "send");
    }
    if (to.equals(BROADCAST) && !mayBroadcast) {
      throw new SystemException(ErrorCode.EACCES, "send");
    }
    boolean leavesLoopback =
        bound.getAddress().isLoopbackAddress() && !machine.owns(to) && !isForMany(to);
    if (target.getPort() == 0 || leavesLoopback) {
      throw new SystemException(ErrorCode.EINVAL, "send");
    }
  }

  /** Loopback delivers within the sender's call, unless it has been given a latency. */
  private void carry(Machine from, Machine to, int port, Runnable arrival) {
    if (fabric.losesDatagram(from, to, port)) {
      return;
    }
    Span latency = fabric.latency(from, to);
    if (from == to && latency.mayStall()) {
      arrival.run();
    } else {
      Chance.Topic delays = fabric.chance.topic(Choice.PACKET, "udp");
      fabric.timeline.after(delays.delay("to UDP port " + port, latency, true), arrival);
    }
  }

  private void deliverToOne(Machine far, Datagram datagram) {
    List<UdpEndpoint> takers = takers(far, datagram);
    if (!takers.isEmpty()) {
      // As the kernel does, keep a sender with one of the sockets that share a port.
      takers.get(datagram.sender.getPort() % takers.size()).accept(datagram);
    } else if (datagram.target.equals(peer)) {
      carry(far, machine, datagram.target.getPort(), this::hearRefusal);
    }
  }

  private static void deliverToAll(Machine far, Datagram datagram) {
    InetAddress group = datagram.target.getAddress();
    for (UdpEndpoint taker : takers(far, datagram)) {
      if (group.equals(BROADCAST) || taker.groups.contains(group)) {
        taker.accept(datagram);
      }
    }
  }

  private static List<UdpEndpoint> takers(Machine far, Datagram datagram) {
    List<UdpEndpoint> takers = far.udp.at(datagram.target);
    takers.removeIf(socket -> socket.peer != null && !socket.peer.equals(datagram.sender));
    return takers;
  }

  private void accept(Datagram datagram) {
    if (used < capacity) {
      used += datagram.data.remaining() + OVERHEAD;
      arrived.add(datagram);
      stir();
    }
  }

  private void hearRefusal() {
    refused = true;
    stir();
  }

  private void reportRefusal(String syscall) {
    if (refused) {
      refused = false;
      throw new SystemException(ErrorCode.ECONNREFUSED, syscall);
    }
  }

  private static boolean isForMany(InetAddress address) {
    return address.isMulticastAddress() || address.equals(BROADCAST);
  }
}
