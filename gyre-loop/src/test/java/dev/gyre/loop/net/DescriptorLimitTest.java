package dev.gyre.loop.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The server is a JVM of its own, since the limit belongs to the whole process. */
@EnabledOnOs(OS.LINUX)
class DescriptorLimitTest {
  @LoopTest(simulated = false)
  void acceptNeitherSpinsNorDiesAndResumes(EventLoop loop) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String script = "ulimit -n 256 && exec \"$@\"";
    Process server =
        new ProcessBuilder(
                "sh",
                "-c",
                script,
                "sh",
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Server.class.getName(),
                loop.backend().name())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader out = server.inputReader()) {
      int port = Integer.parseInt(out.readLine());
      for (String expected : List.of("exhausted", "resumed")) {
        try (Socket client = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
          assertThat(client.getInputStream().read()).isEqualTo('!');
          assertThat(out.readLine()).isEqualTo(expected);
        }
      }
      // Each retry takes two iterations. Spinning would take many thousands.
      assertThat(Integer.parseInt(out.readLine())).isLessThan(50);
      assertThat(server.waitFor()).isZero();
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  /** Serves one client, uses up every descriptor, and frees them 300 ms after the next arrives. */
  static final class Server {
    private final List<FileInputStream> hoard = new ArrayList<>();
    private EventLoop loop;
    private TcpServer server;
    private int iterations;

    void main(String[] args) {
      loop = EventLoop.builder().backend(BackendKind.valueOf(args[0])).build();
      server =
          TcpServer.create(loop, this::serve)
              .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      loop.check(() -> iterations++).unref();
      warmUp();
      IO.println(server.address().getPort());
      loop.run();
    }

    /** Classes are files here, and cannot be loaded while no descriptor is free. */
    private void warmUp() {
      loop.setTimeout(() -> {}, 1).unref();
      TcpServer.create(loop, TcpSocket::close).onError(_ -> {}).listen(server.address()).close();
    }

    private void serve(TcpSocket client) {
      client.write("!");
      if (hoard.isEmpty()) {
        exhaust();
        iterations = 0;
        loop.setTimeout(this::free, 300);
        IO.println("exhausted");
      } else {
        IO.println("resumed\n" + iterations);
        server.close();
      }
    }

    private void exhaust() {
      try {
        while (true) {
          hoard.add(new FileInputStream("/dev/null"));
        }
      } catch (IOException _) {
        // The limit.
      }
    }

    private void free() {
      try {
        for (FileInputStream file : hoard) {
          file.close();
        }
      } catch (IOException failure) {
        throw new AssertionError(failure);
      }
    }
  }
}
