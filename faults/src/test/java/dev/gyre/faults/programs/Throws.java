package dev.gyre.faults.programs;

import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.http.Response;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.loop.process.Stdio;
import dev.gyre.loop.worker.Worker;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Fails in each kind of callback in turn, prints each report, and then the loop's usual order. */
final class Throws {
  private final EventLoop loop = EventLoop.create();
  private final Map<String, Consumer<Runnable>> kinds = new LinkedHashMap<>();

  /** What the current kind has opened. */
  private final List<AutoCloseable> opened = new ArrayList<>();

  private Deferred<Boolean> reported;
  private String current;

  void main() {
    addKinds();
    loop.onUncaughtException(this::report);
    loop.onUnhandledRejection(this::report);
    loop.async(
        () -> {
          failEverywhere(Throws::fail);
          failEverywhere(() -> overflow(0));
          loop.queueWork(() -> 0).thenAccept(_ -> loop.execute(this::printOrder));
        });
    loop.run();
    loop.close();
  }

  private void addKinds() {
    kinds.put("tick", loop::nextTick);
    kinds.put("microtask", loop::queueMicrotask);
    kinds.put("promise job", fail -> Promise.resolve(loop, 0).thenAccept(_ -> fail.run()));
    kinds.put("async function", fail -> loop.async(fail::run));
    kinds.put("timeout", fail -> loop.setTimeout(fail, 1));
    kinds.put("interval", fail -> opened.add(loop.setInterval(fail, 1)::clear));
    kinds.put("immediate", loop::setImmediate);
    kinds.put("pool", fail -> loop.queueWork(() -> 0).thenAccept(_ -> fail.run()));
    kinds.put("connection", fail -> connect(_ -> fail.run()));
    kinds.put("data", fail -> connect(peer -> peer.onData(_ -> fail.run())).write("x"));
    kinds.put("write", fail -> connect(_ -> {}).write(ByteBuffer.allocate(1), _ -> fail.run()));
    kinds.put("end", fail -> connect(peer -> peer.onEnd(fail).resume()).end());
    kinds.put("close", this::onClose);
    kinds.put("datagram", this::onDatagram);
    kinds.put("signal", this::onSignal);
    kinds.put("message", this::onMessage);
    kinds.put("handler", this::inHandler);
    kinds.put("idle", fail -> opened.add(loop.idle(fail)));
    kinds.put("prepare", fail -> opened.add(loop.prepare(fail)));
    kinds.put("check", fail -> opened.addAll(List.of(loop.idle(() -> {}), loop.check(fail))));
    kinds.put("posted task", loop::execute);
  }

  private void failEverywhere(Runnable failure) throws Exception {
    for (var kind : kinds.entrySet()) {
      current = kind.getKey();
      reported = new Deferred<>(loop);
      kind.getValue().accept(failure);
      reported.promise().await();
      for (AutoCloseable resource : opened) {
        resource.close();
      }
      opened.clear();
    }
  }

  private void report(Throwable thrown) {
    String failure = thrown instanceof StackOverflowError ? "overflow" : thrown.getMessage();
    IO.println(failure + " in " + current);
    reported.resolve(true);
  }

  private TcpSocket connect(Consumer<TcpSocket> onPeer) {
    TcpServer server = TcpServer.create(loop, peer -> onPeer.accept(own(peer)));
    opened.add(server.listen(Web.ANY_PORT));
    return own(TcpSocket.connect(loop, server.address()).await());
  }

  private TcpSocket own(TcpSocket socket) {
    opened.add(socket.onError(_ -> {}));
    return socket;
  }

  private void onClose(Runnable fail) {
    TcpSocket socket = connect(_ -> {});
    socket.onClose(fail);
    socket.close();
  }

  private void onDatagram(Runnable fail) {
    UdpSocket socket = UdpSocket.bind(loop, Web.ANY_PORT).onMessage(_ -> fail.run());
    opened.add(socket);
    socket.send(ByteBuffer.allocate(1), socket.localAddress());
  }

  private void onSignal(Runnable fail) {
    opened.add(SignalHandle.listen(loop, Signal.SIGWINCH, fail));
    ChildProcess.builder(loop, "sh", "-c", "kill -WINCH $PPID").stdio(Stdio.IGNORE).start();
  }

  private void onMessage(Runnable fail) {
    Worker<Integer, Integer> worker = Worker.start(loop, parent -> parent.trySend(0));
    worker.port().onMessage(_ -> fail.run());
  }

  private void inHandler(Runnable fail) {
    HttpServer server =
        HttpServer.create(
            loop,
            _ -> {
              fail.run();
              return Response.of(200);
            });
    opened.add(server.onHandlerError((_, thrown) -> report(thrown)).listen(Web.ANY_PORT));
    HttpClient client = HttpClient.create(loop);
    opened.add(client);
    client.get(URI.create("http://127.0.0.1:" + server.address().getPort())).await();
  }

  private void printOrder() {
    List<String> order = new ArrayList<>();
    loop.setTimeout(() -> IO.println(String.join(", ", order) + ", timeout"), 1);
    loop.setImmediate(() -> order.add("immediate"));
    loop.queueMicrotask(() -> order.add("job"));
    loop.nextTick(() -> order.add("tick"));
  }

  private static void fail() {
    throw new IllegalStateException("throw");
  }

  private static int overflow(int depth) {
    return depth < 0 ? 0 : overflow(depth + 1) + 1;
  }
}
