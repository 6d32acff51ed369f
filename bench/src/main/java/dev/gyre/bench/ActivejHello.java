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
  private static final byte[] BODY = "Hello, World!".getBytes(US_ASCII);
  private static final HttpHeaderValue TEXT =
      HttpHeaderValue.ofBytes("text/plain".getBytes(US_ASCII));

  private ActivejHello() {}

  static void main(String[] args) throws IOException {
    Eventloop loop = Eventloop.builder().withCurrentThread().build();
    HttpServer.builder(
            loop,
            _ ->
                HttpResponse.ok200()
                    .withHeader(HttpHeaders.CONTENT_TYPE, TEXT)
                    .withBody(BODY)
                    .toPromise())
        .withListenAddress(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(args[0])))
        .build()
        .listen();
    loop.run();
  }
}
