package dev.gyre.bench;

import dev.gyre.http.Handler;
import dev.gyre.http.HttpServer;
import dev.gyre.http.Reply;
import dev.gyre.http.Response;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.trace.LoopMetrics;
import dev.gyre.trace.Watchdog;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** Hello, World! on Gyre's public API, with its defaults, but that it keeps idle connections. */
final class GyreHello {
  private GyreHello() {}

  static void main(String[] args) {
    int port = Integer.parseInt(args[0]);
    try (EventLoop loop = EventLoop.create()) {
      if (List.of(args).contains("watched")) {
        LoopMetrics.attach(loop);
        Watchdog.attach(loop, System.err::println);
      }
      HttpServer.create(loop, handler(loop, List.of(args)))
          .setKeepAliveTimeout(Duration.ofMinutes(10))
          .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
      loop.run();
    }
  }

  private static Handler handler(EventLoop loop, List<String> args) {
    if (args.contains("await")) {
      return Handler.async(_ -> Response.text(afterAnImmediate(loop).await()));
    }
    if (args.contains("promise")) {
      return _ -> Reply.when(afterAnImmediate(loop).then(Response::text));
    }
    return _ -> Response.text(Greeting.BODY);
  }

  private static Promise<String> afterAnImmediate(EventLoop loop) {
    Deferred<String> body = new Deferred<>(loop);
    loop.setImmediate(() -> body.resolve(Greeting.BODY));
    return body.promise();
  }
}
