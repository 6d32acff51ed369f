package dev.gyre.loop.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

class UdpTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

  private final List<String> log = new ArrayList<>();

  @LoopTest
  void datagramsKeepTheirBoundariesAndSender(EventLoop loop) {
    echo(loop, ANY_PORT);
  }

  @LoopTest
  void soTheyDoOverIpv6(EventLoop loop) throws IOException {
    assumeTrue(NetworkInterface.getByInetAddress(InetAddress.ofLiteral("::1")) != null);
    echo(loop, new InetSocketAddress(InetAddress.ofLiteral("::1"), 0));
  }

  @LoopTest
  void aConnectedSocketHearsThatNobodyListensAndKeepsItsPortWhenDisconnected(EventLoop loop) {
    UdpSocket socket = UdpSocket.bind(loop, ANY_PORT);
    InetSocketAddress own = socket.localAddress();
    try (UdpSocket gone = UdpSocket.bind(loop, ANY_PORT)) {
      socket.connect(gone.localAddress());
    }
    socket.onMessage(message -> log.add(UTF_8.decode(message.data()).toString()));
    socket.onError(
        error -> {
          log.add(error.code().name());
          socket.onMessage(_ -> socket.close());
          assertThat(socket.disconnect().localAddress()).isEqualTo(own);
          socket.send(ByteBuffer.allocate(1), own);
        });
    socket.send(ByteBuffer.allocate(1));
    loop.run();
    assertThat(log).containsExactly("ECONNREFUSED");
  }

  @LoopTest
  void failuresNameTheirCause(EventLoop loop) {
    try (UdpSocket socket = UdpSocket.bind(loop, ANY_PORT)) {
      assertThatThrownBy(() -> UdpSocket.bind(loop, socket.localAddress()))
          .hasMessageStartingWith("EADDRINUSE: address already in use, bind 127.0.0.1:");
      assertThatThrownBy(() -> socket.send(ByteBuffer.allocate(1)))
          .hasMessageContaining("not connected");
      var tooLong = socket.send(ByteBuffer.allocate(70_000), socket.localAddress());
      var outcome = tooLong.toCompletableFuture();
      loop.run();
      assertThatThrownBy(outcome::join).hasMessageContaining("EMSGSIZE");
    }
  }

  @LoopTest
  void optionsAreSetOrRefusedAsUnsupported(EventLoop loop) throws IOException {
    NetworkInterface loopback = NetworkInterface.getByInetAddress(ANY_PORT.getAddress());
    InetAddress group = InetAddress.ofLiteral("239.255.0.1");
    try (UdpSocket socket = UdpSocket.bind(loop, ANY_PORT, UdpSocket.Option.REUSE_PORT);
        UdpSocket twin = UdpSocket.bind(loop, socket.localAddress(), UdpSocket.Option.REUSE_PORT)) {
      assertThat(twin.localAddress()).isEqualTo(socket.localAddress());
      socket.setBroadcast(true).setBufferSizes(8192, 8192).setMulticastLoopback(true);
      socket.setMulticastTimeToLive(0).setMulticastInterface(loopback);
      socket.joinGroup(group, loopback).leaveGroup(group, loopback);
      assertThatThrownBy(() -> socket.leaveGroup(group, loopback))
          .hasMessageStartingWith("EADDRNOTAVAIL");
      assertThatThrownBy(() -> socket.setTimeToLive(256))
          .hasMessageStartingWith(loop.backend() == BackendKind.NIO ? "ENOTSUP" : "EINVAL");
    }
  }

  private void echo(EventLoop loop, InetSocketAddress address) {
    UdpSocket server = UdpSocket.bind(loop, address);
    UdpSocket client = UdpSocket.bind(loop, address);
    server.pause();
    server.onMessage(message -> server.send(message.data(), message.sender()));
    assertThat(server.isActive()).isFalse();
    client.onMessage(
        message -> {
          assertThat(message.sender()).isEqualTo(server.localAddress());
          log.add(UTF_8.decode(message.data()).toString());
          if (log.size() == 3) {
            server.close();
            client.close();
          }
        });
    for (String text : List.of("one", "", "three")) {
      client.send(UTF_8.encode(text), server.localAddress()).thenAccept(_ -> server.resume());
    }
    loop.run();
    assertThat(log).containsExactly("one", "", "three");
  }
}
