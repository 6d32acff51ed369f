package dev.gyre.sim;

import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.loop.process.StandardStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A busy little system with every kind of event and fault, which prints what its seed gives. */
final class Cluster {
  private static final int PORT = 7;

  private final Simulation sim;
  private final List<String> log;
  private final Path file;

  private Cluster(Simulation sim, List<String> log, Path folder) {
    this.sim = sim;
    this.log = log;
    file = folder.resolve("journal");
  }

  /** Takes the seed from a simulated loop's standard input, and answers on its output. */
  static void main(String[] arguments) {
    try (Simulation sim = Simulation.create(0)) {
      ByteBuffer seed = resultOf(StandardStream.IN.open(sim.loop()).read());
      String trace = trace(Long.parseLong(UTF_8.decode(seed).toString()), Path.of(arguments[0]), 0);
      resultOf(StandardStream.OUT.open(sim.loop()).send(UTF_8.encode(trace)));
    }
  }

  static String trace(long seed, Path folder, int randomDraws) {
    return Seeds.outcome(
        seed,
        (sim, log) -> {
          sim.random().longs(randomDraws).forEach(_ -> {});
          new Cluster(sim, log, folder).run();
        });
  }

  private void run() {
    Host server = sim.host("server");
    sim.network().latency(Duration.ofMillis(1), Duration.ofMillis(30));
    sim.network().datagramLoss(0.3).resets(0.02);
    server.loop().files().sync().writeString(file, "");
    server.disk().fail("write", file, ErrorCode.ENOSPC, 0.2);
    serve(server.loop());
    for (String name : List.of("ann", "bob", "cy")) {
      EventLoop loop = sim.host(name).loop();
      loop.setInterval(() -> loop.async(() -> call(name, loop)), 200);
      UdpSocket udp = UdpSocket.bind(loop, new InetSocketAddress(0));
      InetSocketAddress target = new InetSocketAddress(server.address(), PORT);
      loop.setInterval(() -> udp.send(UTF_8.encode(name), target), 70);
    }
    sim.runFor(Duration.ofMillis(500));
    sim.network().partition(server, sim.host("bob"));
    sim.runFor(Duration.ofMillis(500));
    sim.network().healAll();
    sim.runFor(Duration.ofSeconds(1));
    note(server.loop().files().sync().readString(file));
  }

  private void serve(EventLoop loop) {
    TcpServer.create(
            loop,
            peer -> {
              peer.onError(error -> note("server " + error.code())).pipe(peer);
              loop.files()
                  .appendString(file, peer.localAddress().getPort() + ";")
                  .then(_ -> note("saved"), error -> note("unsaved " + code(error)));
            })
        .listen(PORT);
    UdpSocket.bind(loop, new InetSocketAddress(PORT))
        .onMessage(message -> note("ping " + message.sender()));
  }

  private void call(String name, EventLoop loop) {
    try (TcpSocket socket = TcpSocket.connect(loop, "server", PORT).await()) {
      socket.onError(error -> note(name + " " + error.code()));
      socket.write(ByteBuffer.allocate(100_000));
      socket.end();
      for (ByteBuffer data = socket.read().await(); data != null; data = socket.read().await()) {
        note(name + " read " + data.remaining());
      }
    } catch (RuntimeException failure) {
      note(name + " failed " + code(failure));
    }
  }

  private static Object code(Throwable failure) {
    return failure instanceof SystemException error ? error.code() : failure.getClass();
  }

  private boolean note(String event) {
    return log.add(sim.elapsed().toNanos() + " " + event + "\n");
  }
}
