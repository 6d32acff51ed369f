package dev.gyre.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

class ServerLivenessTest {
  @LoopTest
  void anUnreferencedServerLetsTheLoopEndAndTellsOfItsClose(EventLoop loop) {
    List<String> log = new ArrayList<>();
    HttpServer server =
        HttpServer.create(loop, _ -> Response.of(204))
            .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .unref()
            .onClose(() -> log.add("closed"));

    loop.run();
    assertThat(log).isEmpty();
    assertThat(server.ref().hasRef()).isTrue();
    assertThat(loop.isAlive()).isTrue();

    server.close();
    loop.run();
    assertThat(log).containsExactly("closed");
  }
}
