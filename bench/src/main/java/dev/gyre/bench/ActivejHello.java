package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.activej.eventloop.Eventloop;
import io.activej.http.HttpHeaderValue;
import io.activej.http.HttpHeaders;
import io.activej.http.HttpResponse;
import io.activej.http.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Hello, World! on one loop of ActiveJ. */
final class ActivejHello {
  private static final byte[] BODY = Greeting.BODY.getBytes(US_ASCII);
  private static final HttpHeaderValue TEXT = encoded(Greeting.TYPE);
  private static final HttpHeaderValue KEEP_ALIVE = encoded(Greeting.KEEP_ALIVE);
  private static volatile HttpHeaderValue date = encoded(Greeting.date());

  private ActivejHello() {}

  static void main(String[] args) throws IOException {
    Eventloop loop = Eventloop.builder().withCurrentThread().build();
    keepDate(loop);
    HttpServer.builder(
            loop,
            _ ->
                HttpResponse.ok200()
                    .withHeader(HttpHeaders.CONTENT_TYPE, TEXT)
                    .withHeader(HttpHeaders.DATE, date)
                    .withHeader(HttpHeaders.KEEP_ALIVE, KEEP_ALIVE)
                    .withBody(BODY)
                    .toPromise())
        .withListenAddress(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(args[0])))
        .build()
        .listen();
    loop.run();
  }

  private static void keepDate(Eventloop loop) {
    date = encoded(Greeting.date());
    loop.delayBackground(1000, () -> keepDate(loop));
  }

  private static HttpHeaderValue encoded(String value) {
    return HttpHeaderValue.ofBytes(value.getBytes(US_ASCII));
  }
}
