package dev.gyre.http.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.HttpClient;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.http.websocket.wire.CloseCodes;
import dev.gyre.http.websocket.wire.FrameParser;
import dev.gyre.http.websocket.wire.Frames;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.Listeners;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a WebSocket connection. Take messages with {@link #onMessage} and {@link #write}, or
 * in an async function with {@link #receive} and {@link #send}. A message that is not taken holds
 * the peer back.
 *
 * <p>Every end of the connection is a {@link CloseStatus}. Only a {@link #send} that it cuts short
 * is rejected.
 */
public final class WebSocket implements AutoCloseable {
  private final StreamHandle stream;
  private final HandleHost services;
  private final Sender sender;
  private final Receiver receiver;
  private final Closing closing;
  private final @Nullable String protocol;
  private @Nullable Consumer<ByteBuffer> pongListeners;

  WebSocket(StreamHandle stream, Role role, WebSocketOptions options, @Nullable String protocol) {
    this.stream = stream;
    this.protocol = protocol;
    services = LoopDoor.forHandles(stream.loop());
    sender = new Sender(stream, role);
    closing = new Closing(stream, sender, role, options.closeTimeout);
    receiver = new Receiver(stream, new FrameParser(role, options.maxMessageSize), this::control);
    stream.setAllowHalfOpen(false).setAutoClose(true);
    stream.onDrain(sender::drained).onEnd(closing::peerEnded).onError(closing::streamFailed);
    stream.onClose(closing::finish);
    stream.onClose(receiver::end);
    stream.onData(receiver::accept);
  }

  /** As {@link #accept(Request, WebSocketOptions, Consumer)}, with the default options. */
  public static Response accept(Request request, Consumer<? super WebSocket> onOpen) {
    return accept(request, WebSocketOptions.defaults(), onOpen);
  }

  /**
   * The response for a server's handler to return. Once it is sent, {@code onOpen} gets the
   * connection. If the request is not a valid handshake, the response is a 400 or 426 that says
   * why. Checking the path and the {@code Origin} header is up to the handler.
   */
  public static Response accept(
      Request request, WebSocketOptions options, Consumer<? super WebSocket> onOpen) {
    return ServerHandshake.answer(request, options, onOpen);
  }

  /** As {@link #connect(HttpClient, URI, WebSocketOptions)}, with the default options. */
  public static Promise<WebSocket> connect(HttpClient client, URI uri) {
    return connect(client, uri, WebSocketOptions.defaults());
  }

  /**
   * Opens a connection, with the client's timeouts and TLS settings. The promise can be cancelled.
   * It is rejected as any request may be, or with a {@link HandshakeException}.
   *
   * @throws IllegalArgumentException unless the URI is {@code ws} or {@code wss}, with no fragment
   */
  public static Promise<WebSocket> connect(HttpClient client, URI uri, WebSocketOptions options) {
    return new ClientHandshake(options).perform(client, uri);
  }

  public EventLoop loop() {
    return stream.loop();
  }

  /** The subprotocol that was agreed on, if any. */
  public Optional<String> protocol() {
    return Optional.ofNullable(protocol);
  }

  /** Whether messages can be sent: false from the moment that closing starts. */
  public boolean isOpen() {
    return sender.isOpen();
  }

  /** Sets the one handler of messages, and starts delivering them unless paused. */
  public WebSocket onMessage(Consumer<Message> handler) {
    receiver.onMessage(services.bind(handler));
    return this;
  }

  /** Adds a listener for the payload of each pong. */
  public WebSocket onPong(Consumer<ByteBuffer> listener) {
    Consumer<ByteBuffer> bound = services.bind(listener);
    pongListeners = Listeners.add(pongListeners, payload -> bound.accept(payload.duplicate()));
    return this;
  }

  /** Adds a listener for when all is written, after a {@link #write} has returned false. */
  public WebSocket onDrain(Runnable listener) {
    sender.onDrain(services.bind(listener));
    return this;
  }

  /** Adds a listener that runs once, when the connection is gone; or as a tick if it is already. */
  public WebSocket onClose(Consumer<? super CloseStatus> listener) {
    stream.onClose(() -> listener.accept(closing.status()));
    return this;
  }

  /** As {@link #onClose}. The promise is never rejected. */
  public Promise<CloseStatus> closed() {
    Deferred<CloseStatus> status = new Deferred<>(loop());
    onClose(status::resolve);
    return status.promise();
  }

  /** Stops the message handler until {@link #resume}. Nothing is lost. */
  public void pause() {
    services.checkThread();
    receiver.pause();
  }

  /** Delivers messages again. With no handler, they are discarded. */
  public void resume() {
    services.checkThread();
    receiver.resume();
  }

  /**
   * The next message, ahead of any handler; or null once the connection is gone, and {@link
   * #closed} says why. It can be cancelled, and so given a timeout, without losing a message.
   *
   * @throws IllegalStateException if the last one is still pending
   */
  public Promise<@Nullable Message> receive() {
    services.checkThread();
    return receiver.receive();
  }

  /**
   * Sends a message, or drops it unless {@linkplain #isOpen open}. Its buffer is not changed, and
   * is yours again on return.
   *
   * @return false if 64 KiB or more are waiting, and the caller should wait for {@link #onDrain};
   *     or if the message was dropped
   */
  public boolean write(Message message) {
    services.checkThread();
    return sender.write(opcodeOf(message), payloadOf(message), null);
  }

  public boolean write(String text) {
    return write(new Message.Text(text));
  }

  public boolean write(ByteBuffer data) {
    return write(new Message.Binary(data));
  }

  /**
   * As {@link #write(Message)}. The promise is fulfilled when the system has taken the message. If
   * the connection ends first it is rejected, as a stream's is, with a {@link SystemException}.
   */
  public Promise<@Nullable Void> send(Message message) {
    Deferred<@Nullable Void> sent = new Deferred<>(loop());
    Consumer<@Nullable SystemException> done =
        error -> {
          if (error == null) {
            sent.resolve(null);
          } else {
            sent.reject(error);
          }
        };
    if (isOpen()) {
      sender.write(opcodeOf(message), payloadOf(message), done);
    } else {
      // Not at once, or a function that sends regardless would never let the loop finish closing.
      services.inPendingPhase(() -> done.accept(new SystemException(ErrorCode.EPIPE, "write")));
    }
    return sent.promise();
  }

  public Promise<@Nullable Void> send(String text) {
    return send(new Message.Text(text));
  }

  public Promise<@Nullable Void> send(ByteBuffer data) {
    return send(new Message.Binary(data));
  }

  /** Asks the peer for a pong with the same payload, of up to 125 bytes. Returns as a write. */
  public boolean ping(ByteBuffer payload) {
    services.checkThread();
    if (payload.remaining() > Frames.MAX_SHORT_LENGTH) {
      throw new IllegalArgumentException("A ping holds at most 125 bytes");
    }
    return sender.write(Frames.PING, payload, null);
  }

  /** How many bytes wait to be written, frame headers included. */
  public long bufferedBytes() {
    return stream.bufferedBytes();
  }

  /** Closes with {@link CloseStatus#NORMAL}. */
  @Override
  public void close() {
    close(CloseStatus.NORMAL, "");
  }

  /**
   * Starts the closing handshake, behind what is already written. No more messages are delivered.
   * Closing twice does nothing.
   *
   * @param code 1000 to 1003, 1007 to 1014, or 3000 to 4999
   * @param reason at most 123 bytes as UTF-8
   */
  public void close(int code, String reason) {
    services.checkThread();
    if (!CloseCodes.maySend(code)) {
      throw new IllegalArgumentException("Close code " + code + " may not be sent");
    }
    ByteBuffer payload = Frames.closePayload(code, reason);
    if (payload.remaining() > Frames.MAX_SHORT_LENGTH) {
      throw new IllegalArgumentException("A close reason holds at most 123 bytes");
    }
    receiver.discard();
    closing.start(payload);
  }

  /** Drops the connection now, with no handshake, and discards what is not yet written. */
  public void terminate() {
    services.checkThread();
    closing.abort("This side terminated the connection");
  }

  private void control(Incoming frame) {
    switch (frame) {
      case Incoming.Ping(ByteBuffer payload) -> sender.answer(payload);
      case Incoming.Pong(ByteBuffer payload) -> {
        if (pongListeners != null) {
          pongListeners.accept(payload);
        }
      }
      case Incoming.Close close -> closing.peerClosed(close);
      case Incoming.Violation violation -> closing.fail(violation);
      case Incoming.Text _, Incoming.Binary _ ->
          throw new AssertionError("The receiver keeps messages");
    }
  }

  private static int opcodeOf(Message message) {
    return message instanceof Message.Text ? Frames.TEXT : Frames.BINARY;
  }

  private static ByteBuffer payloadOf(Message message) {
    return switch (message) {
      case Message.Text(String text) -> ByteBuffer.wrap(text.getBytes(UTF_8));
      case Message.Binary(ByteBuffer data) -> data;
    };
  }
}
