package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class MultiCoreTest {
  private static final InetAddress HOST = InetAddress.ofLiteral("127.0.0.1");

  private Process server;
  private BufferedReader out;
  private int port;

  @AfterEach
  void stop() throws Exception {
    server.descendants().forEach(ProcessHandle::destroyForcibly);
    server.destroyForcibly().waitFor();
  }

  @ParameterizedTest
  @ValueSource(strings = {"uring", "epoll", "nio"})
  void threadsShareThePortAndDrain(String backend) throws Exception {
    start("threads", backend, 1);
    assertThat(everyServer()).allMatch(name -> name.startsWith(server.pid() + " gyre-loop-"));
    drain();
  }

  @ParameterizedTest
  @ValueSource(strings = {"uring", "epoll", "nio"})
  void processesShareThePortAreReplacedAndDrain(String backend) throws Exception {
    start("processes", backend, MultiCore.CORES);
    String victim = everyServer().iterator().next();
    server
        .children()
        .filter(child -> victim.startsWith(child.pid() + " "))
        .forEach(ProcessHandle::destroyForcibly);
    assertThat(out.readLine()).startsWith("A worker ended with");
    assertThat(out.readLine()).isEqualTo("Listening");
    assertThat(everyServer()).doesNotContain(victim);
    drain();
    assertThat(out.lines())
        .hasSize(MultiCore.CORES)
        .containsOnly("A worker ended with exit code 0");
  }

  private void start(String mode, String backend, int listeners) throws IOException {
    try (var probe = new ServerSocket(0, 1, HOST)) {
      port = probe.getLocalPort();
    }
    var builder = new ProcessBuilder(MultiCore.command(mode, port)).redirectErrorStream(true);
    builder.environment().put("GYRE_BACKEND", backend);
    server = builder.start();
    out = server.inputReader();
    for (int i = 0; i < listeners; i++) {
      assertThat(out.readLine()).isEqualTo("Listening");
    }
  }

  private Set<String> everyServer() throws IOException {
    Set<String> names = new HashSet<>();
    while (names.size() < MultiCore.CORES) {
      try (Socket client = new Socket(HOST, port)) {
        names.add(linesOf(client).readLine());
      }
    }
    return names;
  }

  /** A connection from before the SIGTERM is still served once new ones are refused. */
  private void drain() throws Exception {
    try (Socket client = new Socket(HOST, port)) {
      BufferedReader replies = linesOf(client);
      replies.readLine();
      server.toHandle().destroy();
      while (accepts()) {
        Thread.onSpinWait();
      }
      client.getOutputStream().write("still here\n".getBytes(UTF_8));
      assertThat(replies.readLine()).isEqualTo("still here");
    }
    assertThat(server.waitFor()).isZero();
  }

  private boolean accepts() {
    try (Socket client = new Socket(HOST, port)) {
      client.getInputStream().skipNBytes(1);
      return true;
    } catch (IOException failure) {
      // A reset comes from one listener closing while others may remain.
      return !(failure instanceof ConnectException);
    }
  }

  private static BufferedReader linesOf(Socket client) throws IOException {
    return new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
  }
}
