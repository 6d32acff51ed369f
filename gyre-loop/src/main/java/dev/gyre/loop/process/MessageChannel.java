package dev.gyre.loop.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.UnixSocket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Whole messages, in order, between a parent and its child. It reads only while a {@link #receive}
 * is pending, so a slow receiver holds the sender back. It closes once the peer's end has been
 * received, or on an error.
 */
public final class MessageChannel implements AutoCloseable {
  static final int MAX_MESSAGE_BYTES = 16 << 20;

  private static final int MAX_UNSENT_BYTES = 16 << 20;

  private final StreamHandle stream;
  private final Frames frames = new Frames();
  private @Nullable Deferred<@Nullable ByteBuffer> receiver;
  private @Nullable SystemException failure;
  private boolean ended;

  private MessageChannel(StreamHandle stream) {
    this.stream = stream;
  }

  /** Whether the parent offers a channel, by {@link ChildProcess.Builder#messageChannel}. */
  public static boolean hasParent() {
    return System.getenv(Rendezvous.VARIABLE) != null;
  }

  /**
   * Connects to the parent, which a process can do once.
   *
   * @throws IllegalStateException unless {@link #hasParent}
   */
  public static Promise<MessageChannel> toParent(EventLoop loop) {
    String path = System.getenv(Rendezvous.VARIABLE);
    if (path == null) {
      throw new IllegalStateException("This process was started without a message channel");
    }
    return UnixSocket.connect(loop, Path.of(path)).then(MessageChannel::over);
  }

  static MessageChannel over(StreamHandle stream) {
    MessageChannel channel = new MessageChannel(stream);
    stream.pause();
    stream.onData(channel::arrived).onEnd(channel::peerEnded).onError(channel::fail);
    stream.onClose(() -> channel.fail(new SystemException(ErrorCode.ECANCELED, "read")));
    return channel;
  }

  /**
   * Sends the remaining bytes of {@code message}, which is not changed and is yours again on
   * return. Waiting for the promise is the backpressure. It is rejected, and the channel stays
   * usable, with EMSGSIZE above 16 MiB, and with ENOBUFS while 16 MiB wait to be sent.
   */
  public Promise<@Nullable Void> send(ByteBuffer message) {
    if (message.remaining() > MAX_MESSAGE_BYTES) {
      return Promise.reject(stream.loop(), new SystemException(ErrorCode.EMSGSIZE, "write"));
    }
    if (stream.bufferedBytes() >= MAX_UNSENT_BYTES) {
      return Promise.reject(stream.loop(), new SystemException(ErrorCode.ENOBUFS, "write"));
    }
    return stream.send(Frames.encode(message));
  }

  /** Sends {@code text} as UTF-8. */
  public Promise<@Nullable Void> send(String text) {
    return send(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  /**
   * The next message, yours to keep, or null once the peer has ended. Cancelling it, as a timeout
   * does, loses nothing. A peer that ends inside a message gives EPROTO.
   *
   * @throws IllegalStateException if the last receive is still pending
   */
  public Promise<@Nullable ByteBuffer> receive() {
    LoopDoor.forHandles(stream.loop()).checkThread();
    if (receiver != null) {
      throw new IllegalStateException("The last receive() is still pending");
    }
    Deferred<@Nullable ByteBuffer> next = new Deferred<>(stream.loop());
    next.onCancel(this::stopReceiving);
    receiver = next;
    answer();
    return next.promise();
  }

  /** Ends this side once all is sent. The peer's messages can still be received. */
  public Promise<@Nullable Void> finish() {
    return stream.finish();
  }

  /** Lets a pending receive keep the loop alive again. */
  public MessageChannel ref() {
    stream.ref();
    return this;
  }

  /** Lets the loop end even though a receive is pending. */
  public MessageChannel unref() {
    stream.unref();
    return this;
  }

  /** Discards what is not yet sent. A pending receive is rejected with ECANCELED. */
  @Override
  public void close() {
    stream.close();
  }

  private void arrived(ByteBuffer data) {
    frames.feed(ByteBuffer.allocate(data.remaining()).put(data).flip());
    answer();
  }

  private void peerEnded() {
    ended = !frames.isInsideMessage();
    if (ended) {
      answer();
    } else {
      fail(new SystemException(ErrorCode.EPROTO, "read"));
    }
  }

  private void fail(SystemException reason) {
    failure = failure != null ? failure : reason;
    stream.close();
    answer();
  }

  private void answer() {
    Deferred<@Nullable ByteBuffer> waiting = receiver;
    if (waiting == null) {
      return;
    }
    ByteBuffer message = null;
    try {
      message = frames.next();
    } catch (SystemException malformed) {
      failure = malformed;
      stream.close();
    }
    if (message != null || ended) {
      stopReceiving();
      waiting.resolve(message);
    } else if (failure != null) {
      stopReceiving();
      waiting.reject(failure);
    } else {
      stream.resume();
    }
  }

  private void stopReceiving() {
    receiver = null;
    stream.pause();
  }
}
