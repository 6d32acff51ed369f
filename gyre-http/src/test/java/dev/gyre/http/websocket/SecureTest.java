package dev.gyre.http.websocket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.http.tls.Certificates;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Outcomes;
import dev.gyre.loop.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** Our two ends over TLS. */
class SecureTest {
  @LoopTest
  void echoesALongMessageAndClosesCleanly(EventLoop loop) {
    HttpServer server =
        HttpServer.create(
                loop, it -> WebSocket.accept(it, socket -> socket.onMessage(socket::write)))
            .setTls(Certificates.server())
            .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    HttpClient client = HttpClient.create(loop).setTls(Certificates.client());
    URI uri = URI.create("wss://127.0.0.1:" + server.address().getPort());
    Message message = new Message.Text("é".repeat(200_000));
    Promise<CloseStatus> status =
        loop.async(
            () -> {
              WebSocket socket = WebSocket.connect(client, uri).await();
              socket.write(message);
              assertThat(socket.receive().await()).isEqualTo(message);
              socket.close();
              return socket.closed().await();
            });
    assertThat(Outcomes.resultOf(status.andFinally(server::close)))
        .isEqualTo(new CloseStatus(1000, "", true));
  }
}
