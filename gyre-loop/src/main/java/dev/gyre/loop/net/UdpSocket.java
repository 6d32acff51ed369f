package dev.gyre.loop.net;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.Listeners;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bound UDP socket. It is active while it receives. Binding, addresses and options throw {@link
 * SystemException} if the system refuses.
 *
 * {@snippet :
 * var socket = UdpSocket.bind(loop, new InetSocketAddress("127.0.0.1", 7000));
 * socket.onMessage(message -> socket.send(message.data(), message.sender()));
 * }
 */
public final class UdpSocket extends Handle {
  /** What must be chosen before binding. */
  public enum Option {
    /** Lets several sockets bind the address, as the receivers of a multicast do. */
    REUSE_ADDRESS,
    /** Lets several sockets bind the address. Linux spreads the datagrams among them. */
    REUSE_PORT,
    /** Makes an IPv6 address take no IPv4 datagrams. */
    IPV6_ONLY
  }

  /**
   * One datagram.
   *
   * @param data read-only, and valid only during the handler's call
   */
  public record Message(ByteBuffer data, InetSocketAddress sender) {}

  private final HandleHost services;
  private final DatagramChannel channel;
  private final ChannelOperation.Receive receive;
  private final Datagrams outgoing;
  private @Nullable Consumer<Message> messageHandler;
  private @Nullable Consumer<SystemException> errorListeners;
  private @Nullable InetSocketAddress peer;
  private boolean paused;

  /** For Gyre's own modules. */
  public UdpSocket(EventLoop.Key key) {
    super(key);
    services = LoopDoor.forHandles(key.loop());
    channel = LoopDoor.channelOf(key, DatagramChannel.class);
    receive = new ChannelOperation.Receive(channel, this::received);
    outgoing = new Datagrams(key.loop(), channel);
  }

  /** Binds to a resolved address. Port 0 lets the system choose. */
  public static UdpSocket bind(EventLoop loop, InetSocketAddress address, Option... options) {
    HandleHost services = LoopDoor.forHandles(loop);
    services.checkThread();
    Set<SocketSetting> switchedOn = EnumSet.noneOf(SocketSetting.class);
    for (Option option : options) {
      switchedOn.add(SocketSetting.valueOf(option.name()));
    }
    DatagramChannel channel;
    try {
      channel = services.backend().network().bind(Dns.requireResolved(address), switchedOn);
    } catch (SystemException error) {
      throw error.withAddress(address);
    }
    try {
      return new UdpSocket(LoopDoor.key(loop, channel));
    } catch (IllegalStateException loopIsClosed) {
      channel.close();
      throw loopIsClosed;
    }
  }

  /** Sets the one handler of datagrams, and starts receiving unless paused. */
  public UdpSocket onMessage(Consumer<Message> handler) {
    messageHandler = services.bind(handler);
    return updateReceiving();
  }

  /**
   * Adds a listener for failures to receive, such as a connected peer's ECONNREFUSED. Without one
   * they are uncaught exceptions. The socket stays open.
   */
  public UdpSocket onError(Consumer<? super SystemException> listener) {
    errorListeners = Listeners.add(errorListeners, services.bind(listener));
    return this;
  }

  /** Stops receiving. The system keeps what fits in its buffer, and drops the rest. */
  public void pause() {
    checkThread();
    paused = true;
    updateReceiving();
  }

  public void resume() {
    checkThread();
    paused = false;
    updateReceiving();
  }

  /**
   * Sends the remaining bytes of {@code data} as one datagram. The buffer is not changed, and is
   * yours again on return. The promise settles when the system has taken it; if 1,024 datagrams
   * already wait for that, it is rejected with ENOBUFS.
   *
   * @throws IllegalStateException if the socket is connected
   */
  public Promise<@Nullable Void> send(ByteBuffer data, InetSocketAddress target) {
    checkOpen();
    if (peer != null) {
      throw new IllegalStateException("A connected socket sends only to its peer, " + peer);
    }
    return outgoing.send(data, Dns.requireResolved(target));
  }

  /** As {@link #send(ByteBuffer, InetSocketAddress)}, to the {@linkplain #connect peer}. */
  public Promise<@Nullable Void> send(ByteBuffer data) {
    checkOpen();
    if (peer == null) {
      throw new IllegalStateException("The socket is not connected, so send needs an address");
    }
    return outgoing.send(data, null);
  }

  /** Sends to and receives from {@code peer} alone. */
  public UdpSocket connect(InetSocketAddress peer) {
    return talkTo(Dns.requireResolved(peer));
  }

  public UdpSocket disconnect() {
    return talkTo(null);
  }

  public InetSocketAddress localAddress() {
    checkOpen();
    return (InetSocketAddress) channel.localAddress();
  }

  public UdpSocket joinGroup(InetAddress group, NetworkInterface via) {
    return setMembership(group, via, true);
  }

  public UdpSocket leaveGroup(InetAddress group, NetworkInterface via) {
    return setMembership(group, via, false);
  }

  /** Chooses the interface that multicast datagrams leave by. */
  public UdpSocket setMulticastInterface(NetworkInterface via) {
    checkOpen();
    channel.setMulticastInterface(via);
    return this;
  }

  public UdpSocket setMulticastLoopback(boolean loopback) {
    return set(SocketSetting.MULTICAST_LOOPBACK, loopback ? 1 : 0);
  }

  public UdpSocket setMulticastTimeToLive(int hops) {
    return set(SocketSetting.MULTICAST_TIME_TO_LIVE, hops);
  }

  public UdpSocket setTimeToLive(int hops) {
    return set(SocketSetting.TIME_TO_LIVE, hops);
  }

  public UdpSocket setBroadcast(boolean allow) {
    return set(SocketSetting.BROADCAST, allow ? 1 : 0);
  }

  /** Asks for kernel buffers of these sizes, which the system may cap. */
  public UdpSocket setBufferSizes(int sendBytes, int receiveBytes) {
    return set(SocketSetting.SEND_BUFFER, sendBytes)
        .set(SocketSetting.RECEIVE_BUFFER, receiveBytes);
  }

  @Override
  public UdpSocket ref() {
    super.ref();
    return this;
  }

  @Override
  public UdpSocket unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "UdpSocket[" + Endpoints.text(this, channel::localAddress) + "]";
  }

  @Override
  protected void release() {
    outgoing.abort();
    channel.close();
  }

  private void received() {
    SystemException error = receive.error;
    Message message =
        error != null
            ? null
            : new Message(requireNonNull(receive.data), requireNonNull(receive.sender));
    // First, so that the socket goes on receiving if the handler throws.
    services.backend().submit(receive);
    if (error != null) {
      Listeners.report(errorListeners, error);
    } else {
      requireNonNull(messageHandler).accept(requireNonNull(message));
    }
  }

  private UdpSocket updateReceiving() {
    boolean wanted = messageHandler != null && !paused && !isClosed();
    if (wanted && !isActive()) {
      services.backend().submit(receive);
    } else if (!wanted && isActive()) {
      services.backend().cancel(receive);
    }
    setActive(wanted);
    return this;
  }

  private UdpSocket talkTo(@Nullable InetSocketAddress next) {
    checkOpen();
    if (!outgoing.isEmpty()) {
      throw new IllegalStateException("Datagrams still wait to be sent to the present peer");
    }
    channel.connect(next);
    peer = next;
    return this;
  }

  private UdpSocket setMembership(InetAddress group, NetworkInterface via, boolean member) {
    checkOpen();
    if (!group.isMulticastAddress()) {
      throw new IllegalArgumentException(group + " is not a multicast address");
    }
    channel.setMembership(group, null, via, member);
    return this;
  }

  private UdpSocket set(SocketSetting setting, int value) {
    checkOpen();
    channel.set(setting, value);
    return this;
  }
}
