package dev.gyre.sim.kernel;

import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.SocketSetting;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;

/** A listening socket, and its backlog. */
final class Listener extends Endpoint implements ListenChannel {
  /** Linux's somaxconn. */
  private static final int MAX_BACKLOG = 4096;

  private final Machine machine;
  private final SocketAddress address;
  private final Queue<StreamEndpoint> waiting = new ArrayDeque<>();
  private int room;

  Listener(
      Poller poller,
      Machine machine,
      SocketAddress wanted,
      int backlog,
      Set<SocketSetting> switchedOn) {
    super(poller);
    this.machine = machine;
    // Linux holds one more than it is asked to.
    room = (backlog < 0 ? MAX_BACKLOG : Math.min(backlog, MAX_BACKLOG)) + 1;
    if (wanted instanceof InetSocketAddress inet) {
      boolean ipv6Only = switchedOn.contains(SocketSetting.IPV6_ONLY);
      boolean shared = switchedOn.contains(SocketSetting.REUSE_PORT);
      address = machine.tcp.bind(this, inet, ipv6Only, shared, "listen");
    } else {
      address = wanted;
      machine.unix.put(Sockets.fileOf(wanted), this);
    }
  }

  @Override
  public SocketAddress localAddress() {
    return address;
  }

  @Override
  public void set(SocketSetting setting, int value) {}

  /** Takes a place in the backlog for a later {@link #offer}, if there is one. */
  boolean reserve() {
    if (room == 0) {
      return false;
    }
    room--;
    return true;
  }

  void offer(StreamEndpoint connection) {
    if (isClosed()) {
      refuse(connection);
    } else {
      waiting.add(connection);
      stir();
    }
  }

  @Override
  boolean isReadable() {
    return !waiting.isEmpty();
  }

  @Override
  boolean isWritable() {
    return false;
  }

  @Override
  boolean attempt(ChannelOperation operation) {
    room++;
    ((ChannelOperation.Accept) operation).accepted = waiting.remove();
    return true;
  }

  @Override
  void release() {
    if (address instanceof InetSocketAddress inet) {
      machine.tcp.unbind(this, inet.getPort());
    } else {
      machine.unix.remove(Sockets.fileOf(address));
    }
    waiting.forEach(Listener::refuse);
    waiting.clear();
  }

  private static void refuse(StreamEndpoint connection) {
    connection.set(SocketSetting.RESET_ON_CLOSE, 1);
    connection.close();
  }
}
