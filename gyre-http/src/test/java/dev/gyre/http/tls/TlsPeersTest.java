package dev.gyre.http.tls;

import static dev.gyre.http.tls.Ends.listen;
import static dev.gyre.http.tls.Ends.readText;
import static dev.gyre.http.tls.Ends.readToEnd;
import static dev.gyre.http.tls.Ends.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.tls.Ends.Port;
import dev.gyre.http.tls.TlsContext.Version;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.SSLSocket;

/** Against OpenSSL, and the JDK's own sockets. */
class TlsPeersTest {
  /** Its blocking calls run on the pool. */
  private record OpenSsl(EventLoop loop, Process process) implements AutoCloseable {
    static OpenSsl start(EventLoop loop, String arguments) throws IOException {
      List<String> command = new ArrayList<>(List.of("openssl"));
      command.addAll(List.of(arguments.split(" ")));
      return new OpenSsl(
          loop,
          new ProcessBuilder(command)
              .directory(Certificates.caFile().getParent().toFile())
              .redirectErrorStream(true)
              .start());
    }

    static OpenSsl client(EventLoop loop, Port port, String options) throws IOException {
      return start(
          loop,
          "s_client -CAfile ca.pem -verify_return_error -connect 127.0.0.1:"
              + port.address().getPort()
              + " "
              + options);
    }

    void type(String line) throws IOException {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    }

    String awaitLine(String part) {
      BufferedReader output = process.inputReader();
      return loop.queueWork(
              () ->
                  output
                      .lines()
                      .filter(line -> line.contains(part))
                      .findFirst()
                      .orElseThrow(() -> new AssertionError("openssl never said " + part)))
          .await();
    }

    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }

  @LoopTest(simulated = false)
  void servesOpenSslAndResumesItsSession(EventLoop loop) {
    TlsContext context = Certificates.as("localhost").applicationProtocols("echo").build();
    run(
        loop,
        () -> {
          for (String version : List.of("-tls1_2", "-tls1_3")) {
            for (boolean resumes : List.of(false, true)) {
              Port port = listen(loop);
              String options =
                  version
                      + " -servername localhost -alpn echo -sess_"
                      + (resumes ? "in" : "out")
                      + " session";
              try (OpenSsl peer = OpenSsl.client(loop, port, options);
                  TlsSocket socket = accept(port, context)) {
                assertThat(socket.applicationProtocol()).contains("echo");
                assertThat(socket.serverName()).contains("localhost");
                socket.write("ping\n");
                assertThat(peer.awaitLine("Cipher is")).startsWith(resumes ? "Reused" : "New");
                peer.awaitLine("ping");
                peer.type("pong");
                assertThat(readText(socket)).isEqualTo("pong\n");
                socket.end();
                peer.awaitLine("closed");
              }
            }
          }
        });
  }

  @LoopTest(simulated = false)
  void updatesKeysWhenAsked(EventLoop loop) {
    run(
        loop,
        () -> {
          Port port = listen(loop);
          try (OpenSsl peer = OpenSsl.client(loop, port, "-tls1_3");
              TlsSocket socket = accept(port, Certificates.server())) {
            peer.type("K");
            peer.awaitLine("KEYUPDATE");
            peer.type("under new keys");
            socket.write(readText(socket));
            assertThat(peer.awaitLine("under")).isEqualTo("under new keys");
          }
        });
  }

  @LoopTest(simulated = false)
  void refusesRenegotiation(EventLoop loop) {
    run(
        loop,
        () -> {
          Port port = listen(loop);
          try (OpenSsl peer = OpenSsl.client(loop, port, "-tls1_2");
              TlsSocket socket = accept(port, Certificates.server())) {
            peer.type("R");
            assertThatThrownBy(() -> socket.read().await())
                .hasMessageStartingWith("EPROTO")
                .cause()
                .hasMessageContaining("renegotiate");
          }
        });
  }

  @LoopTest(simulated = false)
  void connectsToOpenSsl(EventLoop loop) {
    run(
        loop,
        () -> {
          try (OpenSsl peer =
              OpenSsl.start(
                  loop,
                  "s_server -accept 127.0.0.1:0 -cert localhost.pem -key localhost.key -www")) {
            int port = Integer.parseInt(peer.awaitLine("ACCEPT").replaceAll(".*:", ""));
            for (Version version : Version.values()) {
              TlsContext context = Certificates.trusting().versions(version).build();
              for (String session : List.of("New, ", "Reused, ")) {
                try (TlsSocket socket =
                    TlsSocket.connect(loop, "127.0.0.1", port, context).await()) {
                  socket.write("GET / HTTP/1.0\r\n\r\n");
                  assertThat(new String(readToEnd(socket), UTF_8))
                      .contains(session + socket.session().getProtocol());
                }
              }
            }
          }
        });
  }

  @LoopTest(simulated = false)
  void answersAJdkSocketThatHasClosedItsOutput(EventLoop loop) {
    run(
        loop,
        () -> {
          for (String version : List.of("TLSv1.2", "TLSv1.3")) {
            Port port = listen(loop);
            Promise<byte[]> reply =
                loop.queueWork(
                    () -> {
                      try (SSLSocket socket =
                          (SSLSocket)
                              Certificates.jdkClient()
                                  .getSocketFactory()
                                  .createSocket("127.0.0.1", port.address().getPort())) {
                        socket.setEnabledProtocols(new String[] {version});
                        socket.getOutputStream().write(new byte[100_000]);
                        socket.shutdownOutput();
                        return socket.getInputStream().readAllBytes();
                      }
                    });
            try (TlsSocket socket = accept(port, Certificates.server())) {
              socket.write(readToEnd(socket).length + " in " + socket.session().getProtocol());
              assertThat(reply.await()).asString(UTF_8).isEqualTo("100000 in " + version);
            }
          }
        });
  }

  @LoopTest(simulated = false)
  void readsOnThroughAKeyUpdateAfterItsOwnEnd(EventLoop loop) {
    run(
        loop,
        () -> {
          Port port = listen(loop);
          CountDownLatch ended = new CountDownLatch(1);
          Promise<Integer> peer =
              loop.queueWork(
                  () -> {
                    try (SSLSocket socket =
                        (SSLSocket)
                            Certificates.jdkClient()
                                .getSocketFactory()
                                .createSocket("127.0.0.1", port.address().getPort())) {
                      socket.startHandshake();
                      ended.await();
                      socket.startHandshake(); // In TLS 1.3, this asks for new keys.
                      socket.getOutputStream().write("late".getBytes(UTF_8));
                      return socket.getInputStream().read();
                    }
                  });
          try (TlsSocket socket = accept(port, Certificates.server())) {
            socket.end(_ -> ended.countDown());
            assertThat(readText(socket)).isEqualTo("late");
            assertThat(peer.await()).isEqualTo(-1);
          }
        });
  }

  @LoopTest(simulated = false)
  void readsFromAJdkServer(EventLoop loop) {
    run(
        loop,
        () -> {
          try (ServerSocket server =
              Certificates.jdkServer()
                  .getServerSocketFactory()
                  .createServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            Promise<Integer> served =
                loop.queueWork(
                    () -> {
                      try (Socket socket = server.accept()) {
                        socket.getOutputStream().write(new byte[100_000]);
                        socket.shutdownOutput();
                        return socket.getInputStream().read();
                      }
                    });
            try (TlsSocket socket =
                TlsSocket.connect(loop, "127.0.0.1", server.getLocalPort(), Certificates.client())
                    .await()) {
              assertThat(readToEnd(socket)).hasSize(100_000);
              assertThat(served.await()).isEqualTo(-1);
            }
          }
        });
  }

  private static TlsSocket accept(Port port, TlsContext context) {
    return TlsSocket.accept(port.accepted().await(), context).await();
  }
}
