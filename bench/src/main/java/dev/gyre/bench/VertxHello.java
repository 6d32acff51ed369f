package dev.gyre.bench;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;

/** Hello, World! on one loop of Vert.x. The arguments are the port, and "epoll" or "nio". */
final class VertxHello {
  private VertxHello() {}

  static void main(String[] args) {
    // Only diagnostics are off. Like the other servers, this one still validates headers.
    System.setProperty("io.netty.leakDetection.level", "disabled");
    System.setProperty("vertx.disableMetrics", "true");
    System.setProperty("vertx.disableContextTimings", "true");

    boolean epoll = args[1].equals("epoll");
    Vertx vertx =
        Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(epoll));
    if (epoll && !vertx.isNativeTransportEnabled()) {
      vertx.close().await();
      throw new IllegalStateException(
          "Netty's epoll transport is unavailable", vertx.unavailableNativeTransportCause());
    }
    Buffer body = Buffer.buffer("Hello, World!");
    CharSequence text = HttpHeaders.createOptimized("text/plain");
    try {
      vertx
          .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
          .requestHandler(
              request -> request.response().putHeader(HttpHeaders.CONTENT_TYPE, text).end(body))
          .listen(Integer.parseInt(args[0]), "127.0.0.1")
          .await();
    } catch (Exception failure) {
      // Its threads would keep a process alive that serves nothing.
      vertx.close().await();
      throw failure;
    }
  }
}
