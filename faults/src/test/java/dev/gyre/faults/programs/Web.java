package dev.gyre.faults.programs;

import dev.gyre.http.Body;
import dev.gyre.http.HttpServer;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.PhaseHandle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.SignalHandle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;

/** An HTTP server that shuts down on SIGTERM. The argument is its timeouts, in milliseconds. */
final class Web {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

  /** More than a kernel takes for a client that does not read. */
  private static final Body SHARED = Body.of(new byte[8 << 20]);

  private final EventLoop loop = EventLoop.create();
  private int requests;
  private int signals;

  void main(String[] args) {
    Duration timeout = Duration.ofMillis(Long.parseLong(args[0]));
    HttpServer server =
        HttpServer.create(loop, this::answer)
            .setHeadersTimeout(timeout)
            .setSendTimeout(timeout)
            .setKeepAliveTimeout(Duration.ofDays(1))
            .listen(ANY_PORT);
    SignalHandle.listen(loop, Signal.SIGWINCH, () -> signals++).unref();
    SignalHandle.listen(loop, Signal.SIGTERM, server::shutdown).unref();
    IO.println(server.address().getPort());
    loop.run();
    loop.close();
    IO.println("requests " + requests);
  }

  private Reply answer(Request request) {
    requests++;
    String[] path = (request.path() + "/0").split("/", -1);
    Duration time = Duration.ofMillis(Long.parseLong(path[2]));
    return switch (path[1]) {
      case "shared" -> Response.of(200).withBody(SHARED);
      case "own" -> Response.of(200).withBody(Body.stream(new Zeros(loop)));
      case "after" -> later(loop.delay(time).then(_ -> "Later"));
      case "iterations" -> later(iterationsIn(time));
      case "open" -> later(open());
      case "signals" -> Response.text(Integer.toString(signals));
      case "clock" -> Response.text(Long.toString(System.currentTimeMillis()));
      default -> Response.text("Hello");
    };
  }

  private Promise<String> iterationsIn(Duration time) {
    int[] count = {0};
    PhaseHandle counter = loop.check(() -> count[0]++);
    return loop.delay(time).andFinally(counter::close).then(_ -> Integer.toString(count[0]));
  }

  private Promise<String> open() {
    return loop.files()
        .readBytes(Path.of("/dev/null"))
        .then(_ -> "opened", error -> ((SystemException) error).code().name());
  }

  private static Reply later(Promise<String> text) {
    return Reply.when(text.then(Response::text));
  }
}
