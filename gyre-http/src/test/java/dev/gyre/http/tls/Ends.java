package dev.gyre.http.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** Both ends of a connection. All but {@link #run} is for async functions. */
record Ends<S extends StreamHandle>(S client, S server) implements AutoCloseable {
  /** A port that takes one connection. */
  record Port(InetSocketAddress address, Promise<TcpSocket> accepted) {}

  static void run(EventLoop loop, EventLoop.Action test) {
    CompletableFuture<Void> done = loop.async(test).toCompletableFuture();
    loop.run();
    if (!done.isDone()) {
      throw new AssertionError("The loop ended before the test");
    }
    done.join();
  }

  static Port listen(EventLoop loop) {
    Deferred<TcpSocket> accepted = new Deferred<>(loop);
    TcpServer server = TcpServer.create(loop, accepted::resolve);
    server.listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    return new Port(server.address(), accepted.promise().andFinally(server::close));
  }

  static Ends<TcpSocket> tcp(EventLoop loop) {
    Port port = listen(loop);
    TcpSocket client = TcpSocket.connect(loop, port.address()).await();
    return new Ends<>(client.setNoDelay(true), port.accepted().await().setNoDelay(true));
  }

  static String readText(StreamHandle stream) {
    return UTF_8.decode(stream.read().await()).toString();
  }

  static byte[] readToEnd(StreamHandle stream) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (ByteBuffer data = stream.read().await(); data != null; data = stream.read().await()) {
      byte[] bytes = new byte[data.remaining()];
      data.get(bytes);
      all.writeBytes(bytes);
    }
    return all.toByteArray();
  }

  Ends<TlsSocket> secure() {
    return secure(Certificates.client(), Certificates.server(), "localhost");
  }

  Ends<TlsSocket> secure(TlsContext.Version version) {
    return secure(
        Certificates.trusting().versions(version).build(), Certificates.server(), "localhost");
  }

  Ends<TlsSocket> secure(TlsContext ofClient, TlsContext ofServer, String host) {
    Promise<TlsSocket> accepted = TlsSocket.accept(server, ofServer);
    return new Ends<>(TlsSocket.connect(client, ofClient, host, 443).await(), accepted.await());
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
