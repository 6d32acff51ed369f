package dev.gyre.sim.kernel;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.List;

/** One end of a TCP connection: the handshake, the wire, and reads that split anywhere. */
final class TcpEndpoint extends StreamEndpoint {
  private static final int LEAST_CAPACITY = 64 * 1024;
  private static final int MOST_CAPACITY = 1024 * 1024;

  /** Linux's tcp_syn_retries. The waits double from a second, and add up to 127. */
  private static final int SYN_RETRIES = 6;

  private final Fabric fabric;
  private final Machine machine;
  private final Machine far;
  private final InetSocketAddress remote;
  private final int serverPort;
  private final Chance.Topic readSizes;
  private final Wire wire;
  private InetSocketAddress local;
  private boolean established;

  private TcpEndpoint(
      Fabric fabric,
      Poller poller,
      Machine machine,
      InetSocketAddress local,
      Machine far,
      InetSocketAddress remote,
      boolean isClient) {
    super(poller, capacity(fabric.chance));
    this.fabric = fabric;
    this.machine = machine;
    this.local = local;
    this.far = far;
    this.remote = remote;
    serverPort = (isClient ? remote : local).getPort();
    readSizes = fabric.chance.topic(Choice.READ_SIZE, "tcp");
    String name = (isClient ? "to port " : "from port ") + serverPort;
    wire = new Wire(fabric, machine, far, serverPort, name, () -> broken(ErrorCode.ETIMEDOUT));
  }

  static TcpEndpoint connect(
      Fabric fabric,
      Poller poller,
      Machine machine,
      InetSocketAddress local,
      Machine far,
      InetSocketAddress remote) {
    TcpEndpoint client = new TcpEndpoint(fabric, poller, machine, local, far, remote, true);
    client.local = machine.tcp.bind(client, local, false, false, "bind");
    client.sendSyn(0);
    return client;
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    if (!isBroken() && fabric.resetsConnection(machine, far)) {
      sendReset();
      broken(ErrorCode.ECONNRESET);
    }
    return super.tryWrite(data);
  }

  @Override
  public SocketAddress localAddress() {
    return local;
  }

  @Override
  public SocketAddress remoteAddress() {
    if (!established || isBroken()) {
      throw new SystemException(ErrorCode.ENOTCONN, "getpeername");
    }
    return remote;
  }

  boolean leadsTo(Machine other, int port) {
    return far == other && (port == Fabric.EVERY_PORT || port == serverPort);
  }

  @Override
  boolean isWritable() {
    return (established || isBroken()) && super.isWritable();
  }

  @Override
  void transmit(Runnable arrival) {
    wire.send(arrival, true);
  }

  @Override
  void acknowledge(Runnable arrival) {
    wire.send(arrival, false);
  }

  /** As if the rest were still on its way. */
  @Override
  int portion(int available) {
    long size =
        readSizes.decide("", available, d -> d.oneIn(2) ? available : d.anyScale(1, available));
    return Math.clamp(size, 1, available);
  }

  @Override
  void release() {
    machine.tcp.unbind(this, local.getPort());
    machine.connections.remove(this);
    super.release();
  }

  private void sendSyn(int retries) {
    fabric.timeline.after(wire.latency(true), () -> synArrives(retries));
  }

  private void synArrives(int retries) {
    if (isClosed()) {
      return;
    }
    List<Endpoint> listeners = far.tcp.at(remote);
    listeners.removeIf(socket -> !(socket instanceof Listener));
    if (wire.isCut()) {
      retry(retries);
    } else if (listeners.isEmpty()) {
      fabric.timeline.after(wire.latency(false), () -> broken(ErrorCode.ECONNREFUSED));
    } else if (pick(listeners) instanceof Listener listener && listener.reserve()) {
      answer(listener);
    } else {
      // Linux ignores a SYN while the backlog is full.
      retry(retries);
    }
  }

  private Endpoint pick(List<Endpoint> listeners) {
    return listeners.get(
        fabric.chance.topic(Choice.ORDER, "listeners").pick("listeners", listeners.size()));
  }

  private static int capacity(Chance chance) {
    long size =
        chance
            .topic(Choice.BUFFER_SIZE, "tcp")
            .decide("", MOST_CAPACITY, d -> d.anyScale(LEAST_CAPACITY, MOST_CAPACITY));
    return Math.clamp(size, LEAST_CAPACITY, MOST_CAPACITY);
  }

  private void retry(int retries) {
    fabric.timeline.after(
        SECONDS.toNanos(1L << retries),
        retries == SYN_RETRIES ? () -> broken(ErrorCode.ETIMEDOUT) : () -> sendSyn(retries + 1));
  }

  /** The SYN-ACK, and then the ACK, which lets the server accept. */
  private void answer(Listener listener) {
    TcpEndpoint server =
        new TcpEndpoint(
            fabric,
            listener.poller,
            /* machine= */ far,
            /* local= */ remote,
            /* far= */ machine,
            /* remote= */ local,
            /* isClient= */ false);
    server.establish();
    join(server);
    server.transmit(
        () -> {
          if (!isClosed()) {
            establish();
          }
          acknowledge(() -> listener.offer(server));
        });
  }

  private void establish() {
    established = true;
    machine.connections.add(this);
    stir();
  }
}
