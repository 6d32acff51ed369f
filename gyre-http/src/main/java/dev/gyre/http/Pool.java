package dev.gyre.http;

import dev.gyre.http.tls.TlsContext;
import dev.gyre.http.tls.TlsSocket;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;

/** A client's connections to one origin, and the calls that wait for one. */
final class Pool {
  private final HttpClient client;
  private final Origin origin;
  private final Set<ClientConnection> open = new LinkedHashSet<>();
  private final SequencedSet<ClientConnection> idle = new LinkedHashSet<>();
  private final SequencedSet<Call> waiting = new LinkedHashSet<>();
  private final Map<Call, Promise<?>> connecting = new LinkedHashMap<>();
  private boolean closed;

  Pool(HttpClient client, Origin origin) {
    this.client = client;
    this.origin = origin;
  }

  void submit(Call call) {
    if (idle.isEmpty() && !hasRoom() && waiting.size() >= client.maxWaiting) {
      String message = waiting.size() + " requests already wait for a connection to " + origin;
      call.fail(new HttpException("ERR_HTTP_QUEUE_FULL", 503, message));
      return;
    }
    waiting.add(call);
    call.withdrawBy(() -> waiting.remove(call));
    dispatch();
  }

  /** For a call whose reused connection the server had closed. It gets a new one in its place. */
  void retry(Call call) {
    connect(call);
  }

  void fellIdle(ClientConnection connection) {
    idle.add(connection);
    dispatch();
  }

  void remove(ClientConnection connection) {
    open.remove(connection);
    idle.remove(connection);
    dispatch();
  }

  void close() {
    closed = true;
    List<Call> unsent = List.copyOf(waiting);
    waiting.clear();
    unsent.forEach(call -> call.fail(closing()));
    List.copyOf(connecting.values()).forEach(Promise::cancel);
    List.copyOf(open).forEach(connection -> connection.fail(closing()));
  }

  private void dispatch() {
    while (!waiting.isEmpty() && (!idle.isEmpty() || hasRoom())) {
      if (idle.isEmpty()) {
        connect(waiting.removeFirst());
        continue;
      }
      // The one used last, so that those a burst left over can expire.
      ClientConnection connection = idle.removeLast();
      if (connection.isFresh()) {
        connection.start(waiting.removeFirst());
      } else {
        open.remove(connection);
        connection.retire();
      }
    }
    if (open.isEmpty() && connecting.isEmpty()) {
      client.forget(origin, this);
    }
  }

  private boolean hasRoom() {
    return open.size() + connecting.size() < client.maxConnections;
  }

  private void connect(Call call) {
    Promise<Boolean> attempt =
        dial()
            .timeout(client.connectTimeout)
            .then(socket -> connected(call, socket), reason -> notConnected(call, reason));
    connecting.put(call, attempt);
    call.withdrawBy(attempt::cancel);
  }

  private Promise<StreamHandle> dial() {
    Promise<StreamHandle> plain;
    try {
      plain =
          TcpSocket.connect(client.loop, origin.host(), origin.port())
              .then(socket -> socket.setNoDelay(true));
    } catch (CancellationException loopIsClosing) {
      return Promise.reject(client.loop, loopIsClosing);
    }
    if (!origin.secure()) {
      return plain;
    }
    return plain.thenCompose(
        socket -> {
          TlsContext context = client.tls != null ? client.tls : TlsContext.defaultClient();
          return TlsSocket.connect(socket, context, origin.host(), origin.port());
        });
  }

  private boolean connected(Call call, StreamHandle socket) {
    if (closed || !call.isPending()) {
      socket.close();
      return notConnected(call, closing());
    }
    connecting.remove(call);
    ClientConnection connection = new ClientConnection(client, this, socket);
    open.add(connection);
    connection.listen();
    connection.start(call);
    return true;
  }

  private boolean notConnected(Call call, Throwable reason) {
    connecting.remove(call);
    call.fail(
        reason instanceof TimeoutException
            ? HttpException.timedOut(
                "ERR_HTTP_CONNECT_TIMEOUT", "No connection to " + origin, client.connectTimeout)
            : reason);
    dispatch();
    return false;
  }

  private static CancellationException closing() {
    return new CancellationException("The HttpClient was closed");
  }
}
