package dev.gyre.loop.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.Layer;
import dev.gyre.loop.spi.Listeners;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A two-way stream of bytes. It reads only while something wants the data, so a paused reader holds
 * the peer back; and {@link #write} says when to wait for {@link #onDrain}.
 *
 * <p>As in Node, the stream ends its own side when the peer ends, and closes when both sides have
 * ended or on an error. An error with no {@link #onError} listener is an uncaught exception. {@link
 * #close} discards what is not yet written; {@link #end} sends it first.
 */
public abstract class StreamHandle extends Handle implements ByteSource, ByteSink {
  private final HandleHost services;
  private final StreamChannel channel;
  private final @Nullable Layer layer;
  private final ChannelOperation.Read read;
  private final Outbox outbox;

  private @Nullable Consumer<ByteBuffer> dataHandler;
  private @Nullable Deferred<@Nullable ByteBuffer> pulled;
  private @Nullable ByteBuffer unread;
  private @Nullable Runnable endListeners;
  private @Nullable Runnable drainListeners;
  private @Nullable Consumer<SystemException> errorListeners;
  private @Nullable SystemException failure;
  private boolean failureWasPromised;
  private boolean flowing;
  private boolean paused;
  private boolean reading;
  private boolean peerEnded;
  private boolean writesOnly;
  private boolean allowHalfOpen;
  private boolean autoClose = true;

  /** For Gyre's own kinds of stream. */
  @SuppressWarnings("this-escape") // Nothing calls back before the first read or write.
  protected StreamHandle(EventLoop.Key key) {
    super(key);
    services = LoopDoor.forHandles(key.loop());
    channel = LoopDoor.channelOf(this, StreamChannel.class);
    layer = channel instanceof Layer own ? own : null;
    read = new ChannelOperation.Read(channel, this::readCompleted);
    outbox = new Outbox(this, services, channel);
  }

  /**
   * Sets the one handler of incoming data, and starts reading unless paused. The buffer is
   * read-only and valid only during the call: write it or copy it, but do not keep it.
   */
  public final StreamHandle onData(Consumer<ByteBuffer> handler) {
    dataHandler = services.bind(handler);
    flowing = true;
    updateReading();
    return this;
  }

  /** Adds a listener for the end of the peer's data. It comes after all of that has been read. */
  public final StreamHandle onEnd(Runnable listener) {
    endListeners = Listeners.add(endListeners, services.bind(listener));
    return this;
  }

  /** Adds a listener for when all is written, after a {@link #write} has returned false. */
  public final StreamHandle onDrain(Runnable listener) {
    drainListeners = Listeners.add(drainListeners, services.bind(listener));
    return this;
  }

  /** Adds a listener for the first failure of a read or write. */
  public final StreamHandle onError(Consumer<? super SystemException> listener) {
    errorListeners = Listeners.add(errorListeners, services.bind(listener));
    return this;
  }

  /** With true, this side stays writable after the peer ends, until {@link #end}. */
  public final StreamHandle setAllowHalfOpen(boolean allow) {
    checkThread();
    allowHalfOpen = allow;
    return this;
  }

  /** What {@link #setAllowHalfOpen} has set. */
  public final boolean allowsHalfOpen() {
    checkThread();
    return allowHalfOpen;
  }

  /** With false, only {@link #close} closes the stream, even after an error. */
  public final StreamHandle setAutoClose(boolean autoClose) {
    checkThread();
    this.autoClose = autoClose;
    return this;
  }

  /** Stops the data handler until {@link #resume}. Nothing is lost. */
  public final void pause() {
    checkThread();
    paused = true;
    updateReading();
  }

  /** Reads again. With no data handler, what arrives is discarded. */
  public final void resume() {
    checkThread();
    paused = false;
    flowing = true;
    updateReading();
  }

  /**
   * Puts a copy of {@code data} back, to be read before anything else: for a reader that has taken
   * more than was its own. The buffer is not changed.
   *
   * @throws IllegalStateException if the end of the stream has been read
   */
  public final void unshift(ByteBuffer data) {
    checkThread();
    if (!data.hasRemaining()) {
      return;
    }
    if (peerEnded) {
      throw new IllegalStateException("Cannot unshift after the end of the stream");
    }
    ByteBuffer later = unread != null ? unread : ByteBuffer.allocate(0);
    int length = data.remaining() + later.remaining();
    unread = ByteBuffer.allocate(length).put(data.duplicate()).put(later).flip();
    updateReading();
  }

  /**
   * Pauses the stream, and takes the bytes that have left the system but reached no reader. Send
   * them along when you hand the connection to someone else.
   */
  public final byte[] takeUnread() {
    pause();
    ByteBuffer first = unread != null ? unread : ByteBuffer.allocate(0);
    unread = null;
    byte[] rest = channel.takeReadAhead();
    return ByteBuffer.allocate(first.remaining() + rest.length).put(first).put(rest).array();
  }

  /**
   * Stops reading and forgets the data handler and the end, drain and error listeners, so that
   * another protocol can take the stream over as if it were new. Close listeners stay. If the
   * stream is half open, the next reader gets the peer's end again.
   */
  public final void removeListeners() {
    checkThread();
    dataHandler = null;
    endListeners = null;
    drainListeners = null;
    errorListeners = null;
    flowing = false;
    paused = false;
    if (allowHalfOpen && !writesOnly) {
      peerEnded = false;
    }
    updateReading();
  }

  /**
   * The next bytes, yours to keep, or null at the end: the way to read in an async function. It
   * takes them ahead of any data handler, and takes an error in place of the loop's handler.
   *
   * @throws IllegalStateException if the last read is still pending
   */
  @Override
  public final Promise<@Nullable ByteBuffer> read() {
    checkThread();
    if (pulled != null) {
      throw new IllegalStateException("The last read() is still pending");
    }
    Deferred<@Nullable ByteBuffer> next = new Deferred<>(loop());
    if (peerEnded) {
      next.resolve(null);
    } else if (failure != null || isClosed()) {
      next.reject(failure != null ? failure : new SystemException(ErrorCode.ECANCELED, "read"));
    } else {
      pulled = next;
      next.onCancel(this::takePulled);
      updateReading();
    }
    return next.promise();
  }

  /**
   * Writes the remaining bytes of {@code data}: what fits at once, and a copy of the rest later.
   * The buffer is not changed, and is yours again on return. A closed stream drops the data.
   *
   * @return false if 64 KiB or more are waiting, and the caller should wait for {@link #onDrain}
   * @throws IllegalStateException after {@link #end}
   */
  public final boolean write(ByteBuffer data) {
    checkThread();
    return outbox.write(data, null);
  }

  /**
   * As {@link #write(ByteBuffer)} without the copy, so that many slow peers can share one large
   * body. Leave the bytes unchanged until {@link #bufferedBytes} is 0.
   */
  public final void lend(ByteBuffer data) {
    checkThread();
    outbox.lend(data);
  }

  /** Writes {@code text} as UTF-8. */
  public final boolean write(String text) {
    return write(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  /**
   * As {@link #write(ByteBuffer)}. {@code done} runs exactly once and never inline: with null when
   * the system has taken the bytes, or else with the error, which is ECANCELED after a close.
   */
  public final boolean write(ByteBuffer data, Consumer<@Nullable SystemException> done) {
    return outbox.write(data, services.bind(done));
  }

  /** As {@link #write(ByteBuffer, Consumer)}. The promise takes an error in place of the loop. */
  @Override
  public final Promise<@Nullable Void> send(ByteBuffer data) {
    return promised(done -> write(data, done));
  }

  /** As {@link #end(Consumer)}. The promise takes an error in place of the loop. */
  @Override
  public final Promise<@Nullable Void> finish() {
    return promised(this::end);
  }

  /**
   * Writes only what fits now, and returns how much that was. The buffer is not changed. Over TLS,
   * which cannot send a part of a record, nothing ever fits: use {@link #write}.
   *
   * @throws SystemException if the write fails
   */
  public final int tryWrite(ByteBuffer data) {
    checkOpen();
    return outbox.tryWrite(data);
  }

  /** How many bytes wait to be written. */
  public final long bufferedBytes() {
    return outbox.size();
  }

  /** Ends this side once all is written. The peer's data can still be read. */
  public final void end() {
    checkThread();
    outbox.end(null);
  }

  /** As {@link #end()}, with a callback like that of a write. */
  public final void end(Consumer<@Nullable SystemException> done) {
    outbox.end(services.bind(done));
  }

  /**
   * Becomes this stream's data handler and writes all to {@code target}, pausing while that is
   * full, and ending it when this ends. Each stream's errors stay its own.
   */
  public final void pipe(StreamHandle target) {
    target.onDrain(this::resume);
    if (peerEnded) {
      target.end();
    } else {
      onEnd(target::end);
    }
    onData(
        data -> {
          if (target.outbox.isEnded() || !target.write(data)) {
            pause();
          }
        });
    resume();
  }

  @Override
  public StreamHandle ref() {
    super.ref();
    return this;
  }

  @Override
  public StreamHandle unref() {
    super.unref();
    return this;
  }

  @Override
  protected final void release() {
    reading = false;
    outbox.abort(failure != null ? failure : new SystemException(ErrorCode.ECANCELED, "write"));
    Deferred<@Nullable ByteBuffer> waiting = takePulled();
    if (waiting != null) {
      waiting.reject(new SystemException(ErrorCode.ECANCELED, "read"));
    }
    channel.close();
  }

  /** For a stream that only writes, and so is done when its own side ends. */
  void expectNoInput() {
    writesOnly = true;
    peerEnded = true;
  }

  void submit(ChannelOperation operation) {
    if (layer == null) {
      services.backend().submit(operation);
    } else {
      layer.submit(operation);
    }
  }

  void cancel(ChannelOperation operation) {
    if (layer == null) {
      services.backend().cancel(operation);
    } else {
      layer.cancel(operation);
    }
  }

  void drained() {
    if (drainListeners != null && !isClosed()) {
      drainListeners.run();
    }
  }

  void closeIfFinished() {
    if (autoClose && peerEnded && outbox.isFinished()) {
      close();
    }
  }

  void fail(SystemException error) {
    if (failure != null || isClosed()) {
      return;
    }
    failure = error;
    Deferred<@Nullable ByteBuffer> waiting = takePulled();
    if (autoClose) {
      close();
    }
    if (waiting != null) {
      waiting.reject(error);
    }
    if ((waiting == null && !failureWasPromised) || errorListeners != null) {
      Listeners.report(errorListeners, error);
    }
  }

  private Promise<@Nullable Void> promised(Consumer<Consumer<@Nullable SystemException>> start) {
    Deferred<@Nullable Void> outcome = new Deferred<>(loop());
    start.accept(
        error -> {
          if (error == null) {
            outcome.resolve(null);
          } else {
            failureWasPromised = true;
            outcome.reject(error);
          }
        });
    return outcome.promise();
  }

  private void readCompleted() {
    reading = false;
    ByteBuffer data = read.data;
    if (read.error != null) {
      fail(read.error);
    } else if (data == null) {
      peerHasEnded();
    } else {
      deliver(data);
    }
  }

  private void deliverUnread() {
    ByteBuffer data = unread;
    if (data != null && isActive()) {
      unread = null;
      deliver(data.asReadOnlyBuffer());
    }
  }

  private void deliver(ByteBuffer data) {
    if (pulled != null) {
      answerPull(ByteBuffer.allocate(data.remaining()).put(data).flip());
    } else {
      // First, so that the stream goes on reading if the handler throws.
      updateReading();
      if (dataHandler != null) {
        dataHandler.accept(data);
      }
    }
  }

  private void peerHasEnded() {
    peerEnded = true;
    answerPull(null);
    // Deferred past the ticks and promise jobs that follow, which may still write a last reply.
    services.inPendingPhase(
        () -> {
          if (peerEnded && !allowHalfOpen) {
            outbox.endWithPeer();
          }
          closeIfFinished();
        });
    if (endListeners != null) {
      endListeners.run();
    }
  }

  private void answerPull(@Nullable ByteBuffer data) {
    Deferred<@Nullable ByteBuffer> waiting = takePulled();
    if (waiting != null) {
      waiting.resolve(data);
    }
  }

  private @Nullable Deferred<@Nullable ByteBuffer> takePulled() {
    Deferred<@Nullable ByteBuffer> waiting = pulled;
    pulled = null;
    updateReading();
    return waiting;
  }

  private void updateReading() {
    boolean wanted =
        (pulled != null || (flowing && !paused)) && !peerEnded && failure == null && !isClosed();
    boolean fromChannel = wanted && unread == null;
    if (fromChannel && !reading) {
      submit(read);
    } else if (!fromChannel && reading) {
      cancel(read);
    }
    reading = fromChannel;
    if (wanted && !fromChannel) {
      services.inPendingPhase(this::deliverUnread);
    }
    setActive(wanted);
  }
}
