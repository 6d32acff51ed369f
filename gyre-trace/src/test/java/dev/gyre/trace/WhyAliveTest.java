package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

class WhyAliveTest {
  @LoopTest
  void listsWhatIsReferencedWithItsParticulars(EventLoop loop) {
    TcpServer server = TcpServer.create(loop, TcpSocket::close);
    server.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    String address = "127.0.0.1:" + server.address().getPort();
    TcpSocket.connect(loop, server.address()).then(_ -> true, _ -> false);
    loop.setTimeout(() -> {}, 5000);
    loop.setTimeout(() -> {}, 6000).unref();
    loop.setInterval(() -> {}, 70);
    loop.setImmediate(() -> {});
    loop.files().stat(Path.of("/"));
    assertThat(WhyAlive.of(loop))
        .map(ActiveResource::toString)
        .containsExactly(
            "stat /",
            "TcpServer[" + address + "]",
            "Connect[" + address + "]",
            "Timeout[after 5000 ms]",
            "Interval[every 70 ms]",
            "Immediate");
    loop.handles().forEach(handle -> handle.close());
  }

  @LoopTest
  void saysWhereOnlyWhenAskedTo(EventLoop loop) {
    loop.setTimeout(() -> {}, 1);
    WhyAlive.recordSources(loop);
    loop.setTimeout(() -> {}, 2);
    assertThat(WhyAlive.of(loop))
        .map(each -> each.createdAt().flatMap(SourceLine::text).orElse("unknown"))
        .containsExactly("unknown", "loop.setTimeout(() -> {}, 2);");
  }
}
