package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.Listeners;
import java.net.SocketAddress;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What TCP and Unix servers share: binding, and telling the listeners a tick later. */
final class Listening {
  /** As Node's. */
  static final int DEFAULT_BACKLOG = 511;

  private final Handle server;
  private final EventLoop loop;
  private final HandleHost services;
  private final Consumer<StreamChannel> onAccepted;
  private @Nullable Acceptor acceptor;
  private @Nullable SocketAddress address;
  private @Nullable Runnable listeningListeners;
  private @Nullable Consumer<SystemException> errorListeners;

  Listening(Handle server, Consumer<StreamChannel> onAccepted) {
    this.server = server;
    this.loop = server.loop();
    this.services = LoopDoor.forHandles(loop);
    this.onAccepted = services.bind(onAccepted);
  }

  void onListening(Runnable listener) {
    listeningListeners = Listeners.add(listeningListeners, services.bind(listener));
  }

  void onError(Consumer<? super SystemException> listener) {
    errorListeners = Listeners.add(errorListeners, services.bind(listener));
  }

  /** Returns why it failed, or null. */
  @Nullable SystemException bind(SocketAddress local, int backlog, Set<SocketSetting> switchedOn) {
    if (acceptor != null) {
      throw new IllegalStateException("The server already listens on " + address);
    }
    try {
      acceptFrom(services.backend().network().listen(local, backlog, switchedOn));
      return null;
    } catch (SystemException error) {
      return error.withAddress(local);
    }
  }

  void acceptFrom(ListenChannel channel) {
    acceptor = new Acceptor(loop, channel, onAccepted, this::report);
    LoopDoor.attach(server, channel);
    address = channel.localAddress();
  }

  /** Returns whether the server listens. */
  boolean announce(@Nullable SystemException error) {
    loop.nextTick(
        () -> {
          if (error != null) {
            report(error);
          } else if (listeningListeners != null && acceptor != null) {
            listeningListeners.run();
          }
        });
    return error == null;
  }

  SocketAddress address() {
    if (address == null) {
      throw new IllegalStateException("The server is not listening");
    }
    return address;
  }

  void close() {
    if (acceptor != null) {
      acceptor.close();
      acceptor = null;
    }
  }

  @Override
  public String toString() {
    return Endpoints.text(address);
  }

  private void report(SystemException error) {
    Listeners.report(errorListeners, error);
  }
}
