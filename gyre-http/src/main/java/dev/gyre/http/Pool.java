package dev.gyre.http;

import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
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
  /** Requests that take a connection over need HTTP/1.1, so they have a pool of their own. */
  record Key(Origin origin, boolean allowsHttp2) {}

  private final HttpClient client;
  private final Key key;
  private final Set<ClientConnection> open = new LinkedHashSet<>();
  private final SequencedSet<ClientConnection> idle = new LinkedHashSet<>();
  private final Set<Http2ClientConnection> shared = new LinkedHashSet<>();
  private final SequencedSet<Call> waiting = new LinkedHashSet<>();
  private final Map<Call, Promise<?>> connecting = new LinkedHashMap<>();

  /** While the next connection may carry all the calls, they wait for it and open no other. */
  private boolean expectsHttp2;

  private boolean closed;

  Pool(HttpClient client, Key key) {
    this.client = client;
    this.key = key;
    expectsHttp2 = key.allowsHttp2;
  }

  void submit(Call call) {
    if (waiting.size() - freePlaces() >= client.maxWaiting) {
      String message = waiting.size() + " requests already wait for a connection to " + key.origin;
      call.fail(new HttpException("ERR_HTTP_QUEUE_FULL", 503, message));
      return;
    }
    waiting.add(call);
    call.withdrawBy(() -> waiting.remove(call));
    dispatch();
  }

  /** For a call that a connection of HTTP/2 did not deliver. It goes first at the next dispatch. */
  void resubmit(Call call) {
    if (closed) {
      call.fail(HttpClient.closing());
    } else {
      waiting.addFirst(call);
      call.withdrawBy(() -> waiting.remove(call));
    }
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

  void remove(Http2ClientConnection connection) {
    shared.remove(connection);
  }

  void close() {
    closed = true;
    List<Call> unsent = List.copyOf(waiting);
    waiting.clear();
    unsent.forEach(call -> call.fail(HttpClient.closing()));
    List.copyOf(connecting.values()).forEach(Promise::cancel);
    List.copyOf(open).forEach(connection -> connection.fail(HttpClient.closing()));
    List.copyOf(shared).forEach(connection -> connection.close(HttpClient.closing()));
  }

  void dispatch() {
    while (!waiting.isEmpty() && freePlaces() > 0 && placeNext()) {
      // Each turn starts a call, or retires a connection.
    }
    if (open.isEmpty() && shared.isEmpty() && connecting.isEmpty()) {
      client.forget(key, this);
    }
  }

  private boolean placeNext() {
    for (Http2ClientConnection connection : shared) {
      if (connection.hasRoom()) {
        connection.start(waiting.removeFirst());
        return true;
      }
    }
    if (!idle.isEmpty()) {
      // The one used last, so that those a burst left over can expire.
      ClientConnection connection = idle.removeLast();
      if (connection.isFresh()) {
        connection.start(waiting.removeFirst());
      } else {
        open.remove(connection);
        connection.retire();
      }
      return true;
    }
    if (expectsHttp2
        && (!connecting.isEmpty() || shared.stream().anyMatch(Http2ClientConnection::isStarting))) {
      return false;
    }
    connect(waiting.removeFirst());
    return true;
  }

  private int freePlaces() {
    int taken = open.size() - idle.size() + connecting.size();
    for (Http2ClientConnection connection : shared) {
      taken += connection.calls();
    }
    return Math.max(0, client.maxConnections - taken);
  }

  private void connect(Call call) {
    Promise<Boolean> attempt =
        Dialer.dial(client, key)
            .timeout(client.connectTimeout)
            .then(socket -> connected(call, socket), reason -> notConnected(call, reason));
    connecting.put(call, attempt);
    call.withdrawBy(attempt::cancel);
  }

  private boolean connected(Call call, StreamHandle socket) {
    if (closed || !call.isPending()) {
      socket.close();
      return notConnected(call, HttpClient.closing());
    }
    connecting.remove(call);
    expectsHttp2 = key.origin.secure() ? Http2Link.isChosenFor(socket) : key.allowsHttp2;
    if (expectsHttp2) {
      Http2ClientConnection connection = new Http2ClientConnection(client, this, socket);
      shared.add(connection);
      connection.listen();
      connection.start(call);
    } else {
      ClientConnection connection = new ClientConnection(client, this, socket);
      open.add(connection);
      connection.listen();
      connection.start(call);
    }
    dispatch();
    return true;
  }

  private boolean notConnected(Call call, Throwable reason) {
    connecting.remove(call);
    // Or else each of the calls that wait would have its own turn at timing out.
    expectsHttp2 &= reason instanceof CancellationException;
    call.fail(
        reason instanceof TimeoutException
            ? HttpException.timedOut(
                "ERR_HTTP_CONNECT_TIMEOUT", "No connection to " + key.origin, client.connectTimeout)
            : reason);
    dispatch();
    return false;
  }
}
