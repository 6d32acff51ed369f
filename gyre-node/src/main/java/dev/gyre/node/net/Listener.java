package dev.gyre.node.net;

import dev.gyre.loop.Handle;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import org.jspecify.annotations.Nullable;

/** A listening socket. One that a cluster's primary holds for its workers never accepts. */
final class Listener {
  final ListenChannel channel;
  private final Host host;
  private final Runnable afterClose;
  private final Runnable release = this::close;
  private @Nullable Handle server;
  private boolean closed;

  Listener(Host host, ListenChannel channel, Runnable afterClose) {
    this.host = host;
    this.channel = channel;
    this.afterClose = afterClose;
    host.atClose(release);
  }

  Handle accept(JsValue onConnection, JsValue onError) {
    server =
        Adoption.server(
            host.loop,
            channel,
            stream -> host.call(onConnection, new Opaque(host.own(stream))),
            error -> host.call(onError, error));
    return server;
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    if (closed) {
      return;
    }
    closed = true;
    host.notAtClose(release);
    if (server == null) {
      channel.close();
    } else {
      server.close();
    }
    afterClose.run();
  }
}
