package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.door.LoopDoor;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** A {@link TcpServer} for Unix domain sockets. Closing it removes the socket's file. */
public final class UnixServer extends Handle {
  private final Listening listening;

  private UnixServer(EventLoop loop, Consumer<? super UnixSocket> onConnection) {
    super(LoopDoor.key(loop));
    listening =
        new Listening(
            this, channel -> onConnection.accept(new UnixSocket(LoopDoor.key(loop, channel))));
  }

  /** Creates a server that does not listen yet. */
  public static UnixServer create(EventLoop loop, Consumer<? super UnixSocket> onConnection) {
    return new UnixServer(loop, Objects.requireNonNull(onConnection));
  }

  /**
   * Creates the socket's file now, and tells {@link #onListening} or {@link #onError} a tick later.
   * An existing file gives EADDRINUSE, and a path of more than about 100 bytes ENAMETOOLONG.
   */
  public UnixServer listen(Path path) {
    checkOpen();
    UnixDomainSocketAddress address = UnixDomainSocketAddress.of(path);
    setActive(listening.announce(listening.bind(address, Listening.DEFAULT_BACKLOG, Set.of())));
    return this;
  }

  public UnixServer onListening(Runnable listener) {
    listening.onListening(listener);
    return this;
  }

  /** As {@link TcpServer#onError}. */
  public UnixServer onError(Consumer<? super SystemException> listener) {
    listening.onError(listener);
    return this;
  }

  @Override
  public UnixServer ref() {
    super.ref();
    return this;
  }

  @Override
  public UnixServer unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "UnixServer[" + listening + "]";
  }

  @Override
  protected void release() {
    listening.close();
  }

  /** For Gyre's own modules. */
  public UnixServer acceptFrom(EventLoop.Key key) {
    listening.acceptFrom(LoopDoor.channelOf(key, ListenChannel.class));
    setActive(true);
    return this;
  }
}
