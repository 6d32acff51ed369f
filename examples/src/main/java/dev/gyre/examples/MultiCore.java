package dev.gyre.examples;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.loop.process.Stdio;
import dev.gyre.loop.worker.LoopGroup;
import dev.gyre.loop.worker.ProcessGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;

/**
 * An echo server on up to 8 cores, which first says who serves: {@code bin/example MultiCore
 * threads 7000}, or {@code processes} for {@code threads}. On SIGTERM it lets its connections
 * finish.
 */
final class MultiCore {
  static final int CORES = Math.clamp(Runtime.getRuntime().availableProcessors(), 2, 8);

  private MultiCore() {}

  static void main(String[] args) throws InterruptedException {
    var address =
        new InetSocketAddress(
            InetAddress.ofLiteral("127.0.0.1"), args.length > 1 ? Integer.parseInt(args[1]) : 7000);
    switch (args.length > 0 ? args[0] : "threads") {
      case "threads" -> serveOnThreads(address);
      case "processes" -> supervise(address.getPort());
      case "worker" -> work(address);
      default -> throw new IllegalArgumentException("usage: MultiCore threads|processes [PORT]");
    }
  }

  /** The command that runs this class in a new JVM. */
  static List<String> command(String mode, int port) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        MultiCore.class.getName(),
        mode,
        String.valueOf(port));
  }

  private static void serveOnThreads(InetSocketAddress address) throws InterruptedException {
    try (var group = LoopGroup.start(CORES)) {
      group.listen(address, MultiCore::serve);
      EventLoop first = group.loops().getFirst();
      first.execute(
          () -> {
            SignalHandle.listen(first, Signal.SIGTERM, group::drain).unref();
            IO.println("Listening");
          });
      group.join();
    }
  }

  private static void supervise(int port) {
    try (var loop = EventLoop.create()) {
      var worker = ChildProcess.builder(loop, command("worker", port)).stdio(Stdio.INHERIT);
      ProcessGroup.start(loop, CORES, worker::start)
          .onExit(status -> IO.println("A worker ended with " + status));
      loop.run();
    }
  }

  private static void work(InetSocketAddress address) {
    try (var loop = EventLoop.create()) {
      var server = TcpServer.create(loop, MultiCore::serve).setReusePort(true).listen(address);
      server.onListening(() -> IO.println("Listening"));
      SignalHandle.listen(loop, Signal.SIGTERM, server::close).unref();
      loop.run();
    }
  }

  private static void serve(TcpSocket socket) {
    socket.write(ProcessHandle.current().pid() + " " + Thread.currentThread().getName() + "\n");
    socket.onError(_ -> socket.close()).pipe(socket);
  }
}
