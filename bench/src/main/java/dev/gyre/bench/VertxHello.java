package dev.gyre.bench;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.transport.Transport;

/** Hello, World! on one loop of Vert.x. The arguments are the port, and "epoll" or "uring". */
final class VertxHello {
  private static volatile CharSequence date = HttpHeaders.createOptimized(Greeting.date());

  private VertxHello() {}

  static void main(String[] args) {
    // Only diagnostics are off. Like the other servers, this one still validates headers.
    System.setProperty("io.netty.leakDetection.level", "disabled");
    System.setProperty("vertx.disableMetrics", "true");
    System.setProperty("vertx.disableContextTimings", "true");

    Transport transport = args[1].equals("uring") ? Transport.IO_URING : Transport.EPOLL;
    if (!transport.available()) {
      throw new IllegalStateException(
          "Netty has no transport " + transport.name(), transport.unavailabilityCause());
    }
    Vertx vertx =
        Vertx.builder()
            .with(new VertxOptions().setEventLoopPoolSize(1))
            .withTransport(transport)
            .build();
    Buffer body = Buffer.buffer(Greeting.BODY);
    CharSequence text = HttpHeaders.createOptimized(Greeting.TYPE);
    CharSequence keepAlive = HttpHeaders.createOptimized(Greeting.KEEP_ALIVE);
    vertx.setPeriodic(1000, _ -> date = HttpHeaders.createOptimized(Greeting.date()));
    try {
      vertx
          .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
          .requestHandler(
              request ->
                  request
                      .response()
                      .putHeader(HttpHeaders.CONTENT_TYPE, text)
                      .putHeader(HttpHeaders.DATE, date)
                      .putHeader(HttpHeaders.CONNECTION, HttpHeaders.KEEP_ALIVE)
                      .putHeader(HttpHeaders.KEEP_ALIVE, keepAlive)
                      .end(body))
          .listen(Integer.parseInt(args[0]), "127.0.0.1")
          .await();
    } catch (Exception failure) {
      // Its threads would keep a process alive that serves nothing.
      vertx.close().await();
      throw failure;
    }
  }
}
