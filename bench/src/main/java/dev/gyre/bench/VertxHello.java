package dev.gyre.bench;

import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.transport.Transport;
import java.util.List;

/**
 * Hello, World! on one loop of Vert.x. The arguments are the port, "epoll" or "uring", and "await"
 * for a handler on a virtual thread that awaits one task of its loop.
 */
final class VertxHello {
  static {
    turnDiagnosticsOff();
  }

  private static final Buffer BODY = Buffer.buffer(Greeting.BODY);
  private static final CharSequence TEXT = HttpHeaders.createOptimized(Greeting.TYPE);
  private static final CharSequence KEEP_ALIVE = HttpHeaders.createOptimized(Greeting.KEEP_ALIVE);
  private static volatile CharSequence date = HttpHeaders.createOptimized(Greeting.date());

  private VertxHello() {}

  static void main(String[] args) {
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
    vertx.setPeriodic(1000, _ -> date = HttpHeaders.createOptimized(Greeting.date()));
    int port = Integer.parseInt(args[0]);
    try {
      if (List.of(args).contains("await")) {
        Deployable server = _ -> listen(vertx, port, request -> awaitThenGreet(vertx, request));
        vertx
            .deployVerticle(
                server, new DeploymentOptions().setThreadingModel(ThreadingModel.VIRTUAL_THREAD))
            .await();
      } else {
        listen(vertx, port, VertxHello::greet).await();
      }
    } catch (Exception failure) {
      // Its threads would keep a process alive that serves nothing.
      vertx.close().await();
      throw failure;
    }
  }

  /** Like the other servers, this one still validates headers. */
  static void turnDiagnosticsOff() {
    System.setProperty("io.netty.leakDetection.level", "disabled");
    System.setProperty("vertx.disableMetrics", "true");
    System.setProperty("vertx.disableContextTimings", "true");
  }

  private static Future<HttpServer> listen(
      Vertx vertx, int port, Handler<HttpServerRequest> handler) {
    return vertx
        .createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
        .requestHandler(handler)
        .listen(port, "127.0.0.1");
  }

  private static void awaitThenGreet(Vertx vertx, HttpServerRequest request) {
    Promise<Boolean> ran = Promise.promise();
    vertx.runOnContext(_ -> ran.complete(true));
    ran.future().await();
    greet(request);
  }

  private static void greet(HttpServerRequest request) {
    request
        .response()
        .putHeader(HttpHeaders.CONTENT_TYPE, TEXT)
        .putHeader(HttpHeaders.DATE, date)
        .putHeader(HttpHeaders.CONNECTION, HttpHeaders.KEEP_ALIVE)
        .putHeader(HttpHeaders.KEEP_ALIVE, KEEP_ALIVE)
        .end(BODY);
  }
}
