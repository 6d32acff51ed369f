package dev.gyre.loop.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.net.address.IpLiterals;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Connecting over each kind of address. */
class AddressesTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

  private final List<String> log = new ArrayList<>();

  @LoopTest
  void aUnixSocketEchoesAndItsFileGoesWithTheServer(EventLoop loop, @TempDir Path folder) {
    Path path = folder.resolve("echo.sock");
    loop.async(
        () -> {
          try (var _ = UnixServer.create(loop, peer -> peer.pipe(peer)).listen(path);
              var rival = UnixServer.create(loop, UnixSocket::close).listen(path);
              var tooLong = UnixServer.create(loop, UnixSocket::close)) {
            rival.onError(error -> log.add(error.code().name()));
            tooLong.listen(folder.resolve("x".repeat(200))).onError(e -> log.add(e.code().name()));
            UnixSocket client = UnixSocket.connect(loop, path).await();
            client.send(UTF_8.encode("!")).await();
            client.finish().await();
            log.add(UTF_8.decode(client.read().await()).toString());
            client.resume();
          }
          assertThatThrownBy(UnixSocket.connect(loop, path)::await)
              .hasMessageStartingWith("ENOENT");
          log.add("gone");
        });
    loop.run();
    assertThat(log).containsExactly("EADDRINUSE", "ENAMETOOLONG", "!", "gone");
  }

  @LoopTest
  void aServerOnEveryAddressTakesBothFamilies(EventLoop loop) throws IOException {
    assumeTrue(NetworkInterface.getByInetAddress(InetAddress.ofLiteral("::1")) != null);
    loop.async(
        () -> {
          try (var server = TcpServer.create(loop, this::logPeer).listen(0)) {
            for (String host : List.of("::1", "127.0.0.1")) {
              TcpSocket.connect(loop, host, server.address().getPort()).await().read().await();
            }
          }
        });
    loop.run();
    assertThat(log).containsExactly("::1", "127.0.0.1");
  }

  @LoopTest
  void serversShareAPortAndAClientChoosesItsOwnAddress(EventLoop loop) {
    loop.async(
        () -> {
          try (var one = TcpServer.create(loop, this::logPeer).setReusePort(true).listen(ANY_PORT);
              var two = TcpServer.create(loop, this::logPeer).setReusePort(true)) {
            assertThat(two.listen(one.address()).isActive()).isTrue();
            var local = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.2"), 0);
            TcpSocket.connect(loop, one.address(), local).await().read().await();
          }
        });
    loop.run();
    assertThat(log).containsExactly("127.0.0.2");
  }

  @LoopTest(simulated = false)
  void anAddressThatNeverAnswersLosesTheRace(EventLoop loop) throws IOException {
    InetAddress host = ANY_PORT.getAddress();
    // Linux ignores connections to a backlog that is full, and holds one more than it was asked.
    try (var deaf = new ServerSocket(0, 1, host);
        var _ = new Socket(host, deaf.getLocalPort());
        var _ = new Socket(host, deaf.getLocalPort())) {
      TcpServer server = TcpServer.create(loop, this::logPeer).listen(ANY_PORT);
      new Connector<>(loop, null, TcpSocket::new)
          .connect(List.of(deaf.getLocalSocketAddress(), server.address()))
          .thenAccept(client -> client.onEnd(server::close).resume());
      loop.run();
    }
    assertThat(log).containsExactly("127.0.0.1");
  }

  @Test
  void familiesAlternateAndAddressesAreWrittenShort() {
    List<InetAddress> found =
        Stream.of("0:0:0:0:0:0:0:1", "1:0:0:2:0:0:0:3", "1:0:2:3:4:5:6:7", "10.0.0.1", "10.0.0.2")
            .map(InetAddress::ofLiteral)
            .toList();
    assertThat(TcpSocket.alternatingFamilies(found, 80))
        .extracting(address -> IpLiterals.format(((InetSocketAddress) address).getAddress()))
        .containsExactly("::1", "10.0.0.1", "1:0:0:2::3", "10.0.0.2", "1:0:2:3:4:5:6:7");
  }

  private void logPeer(TcpSocket peer) {
    log.add(IpLiterals.format(peer.remoteAddress().getAddress()));
    peer.close();
  }
}
