package consumer.everything;

import dev.gyre.http.HttpServer;
import dev.gyre.http.Response;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.node.NodeRuntime;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.LoopMetrics;
import dev.gyre.trace.Trace;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

public final class Main {
  record Page(int status, String text) {}

  interface Browser {
    CompletableFuture<Page> open(int port);
  }

  private Main() {}

  public static void main(String[] arguments) {
    try (var loop = EventLoop.create();
        var node = NodeRuntime.builder().start(loop)) {
      LoopMetrics.attach(loop).exposeToJmx("consumer");
      Trace.attach(loop, Path.of("trace.html"));
      var server =
          HttpServer.create(loop, _ -> Response.text("served"))
              .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      loop.async(
          () -> {
            var browser = node.load("./browser.mjs", Browser.class);
            IO.println(Promise.from(loop, browser.open(server.address().getPort())).await());
            server.close();
            loop.stop();
          });
      loop.run();
    }
    try (var simulation = Simulation.create(1)) {
      simulation.loop().setTimeout(() -> IO.println("a day later"), 86_400_000);
      simulation.run();
    }
  }
}
