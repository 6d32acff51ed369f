package dev.gyre.node.engine;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.io.MessageEndpoint;
import org.jspecify.annotations.Nullable;

/**
 * The engine's end of the DevTools protocol, for one client at a time. It opens no socket. Safe
 * from any thread.
 */
public final class DebugPort {
  /** When the program begins. */
  public enum Start {
    AT_ONCE,
    WITH_CLIENT,
    PAUSED
  }

  private final class ToClient implements MessageEndpoint {
    @Override
    public void sendText(String text) {
      client.accept(text);
    }

    // The protocol has only text, and the server answers pings and closes its own sockets.
    @Override
    public void sendBinary(ByteBuffer data) {}

    @Override
    public void sendPing(ByteBuffer data) {}

    @Override
    public void sendPong(ByteBuffer data) {}

    @Override
    public void sendClose() {}
  }

  private final Start start;
  private final Consumer<String> client;
  private @Nullable MessageEndpoint engine;

  /** {@code client} is given the engine's messages, on any thread. */
  public DebugPort(Start start, Consumer<String> client) {
    this.start = start;
    this.client = client;
  }

  /** Hands the engine a client's message. It waits until there is an engine. */
  public void receive(String message) {
    try {
      awaitEngine().sendText(message);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The program goes on, without the breakpoints of the client that has left. */
  public void clientLeft() {
    try {
      awaitEngine().sendClose();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  void attachTo(Context.Builder scope) {
    scope
        .option("inspect", "true")
        .option("inspect.Suspend", String.valueOf(start == Start.PAUSED))
        .option("inspect.WaitAttached", String.valueOf(start != Start.AT_ONCE))
        // A breakpoint needs the syntax tree of a function that has not been called yet.
        .option("js.lazy-translation", "false")
        .serverTransport((_, session) -> open(session));
  }

  /** Clients set breakpoints by a file's URL. Other code keeps the name that the engine makes. */
  static @Nullable URI addressOf(String fileName) {
    try {
      if (fileName.startsWith("file:")) {
        return URI.create(fileName);
      }
      return Path.of(fileName).isAbsolute() ? Path.of(fileName).toUri() : null;
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  /** The engine opens a new session whenever one ends. */
  private synchronized MessageEndpoint open(MessageEndpoint session) {
    engine = session;
    notifyAll();
    return new ToClient();
  }

  private synchronized MessageEndpoint awaitEngine() throws InterruptedIOException {
    try {
      while (engine == null) {
        wait();
      }
      return engine;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
