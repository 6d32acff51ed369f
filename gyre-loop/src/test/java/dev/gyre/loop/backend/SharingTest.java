package dev.gyre.loop.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.UnixSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

class SharingTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

  /** The check for leaks covers the two sockets that nobody takes. */
  @LoopTest
  void socketsTravelInOrderAndThoseLeftOverAreClosed(EventLoop loop) {
    Backend backend = LoopDoor.forHandles(loop).backend();
    Network network = backend.network();
    if (!backend.reachesLibc()) {
      assertThatThrownBy(network::sharing).hasMessageStartingWith("ENOTSUP");
      return;
    }
    Sharing.Link link = network.sharing().link();
    Sharing.Courier far = network.sharing().courier(link.far());
    backend.files().close(link.far());
    StreamHandle sender = new UnixSocket(LoopDoor.key(loop, link.near()));
    StreamHandle receiver = new UnixSocket(LoopDoor.key(loop, far));
    SocketChannel listener = network.listen(ANY_PORT, 1, Set.of());
    SocketChannel udp = network.bind(ANY_PORT, Set.of());
    List<SocketAddress> addresses = List.of(listener.localAddress(), udp.localAddress());

    for (SocketChannel socket : List.of(listener, udp, udp)) {
      link.near().enclose(socket);
      sender.write("x");
    }
    link.near().enclose(udp);
    assertThatThrownBy(() -> link.near().enclose(udp)).hasMessageStartingWith("EBUSY");
    listener.close();
    udp.close();
    sender.close();

    List<SocketChannel> taken = new ArrayList<>();
    receiver.onEnd(() -> taken.addAll(List.of(far.takeEnclosed(), far.takeEnclosed()))).resume();
    loop.run();

    assertThat(taken.getFirst()).isInstanceOf(ListenChannel.class);
    assertThat(taken.getLast()).isInstanceOf(DatagramChannel.class);
    assertThat(taken.stream().map(SocketChannel::localAddress)).isEqualTo(addresses);
    taken.forEach(Channel::close);
  }
}
