package dev.gyre.loop.io;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.Layer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The writing side of a stream: the bytes that wait, the callbacks that are owed, and its end. */
final class Outbox {
  /** As Node's. */
  private static final int HIGH_WATER_MARK = 64 * 1024;

  /** A callback, due when {@code position} bytes of the backlog have been written. */
  private record Receipt(long position, Consumer<@Nullable SystemException> done) {}

  /** The position of the end's receipt, which follows every byte. */
  private static final long AT_END = Long.MAX_VALUE - 1;

  /** The position of a write that was refused. */
  private static final long NEVER = Long.MAX_VALUE;

  private final StreamHandle stream;
  private final HandleHost services;
  private final StreamChannel channel;
  private final Queue<Receipt> receipts = new ArrayDeque<>(0);
  private final Backlog backlog = new Backlog();
  private ChannelOperation.@Nullable Write inFlight;
  private long written;
  private boolean owesDrain;
  private boolean endRequested;
  private boolean ended;
  private boolean finished;
  private @Nullable SystemException failure;

  Outbox(StreamHandle stream, HandleHost services, StreamChannel channel) {
    this.stream = stream;
    this.services = services;
    this.channel = channel;
  }

  long size() {
    return backlog.size();
  }

  boolean isEnded() {
    return ended;
  }

  boolean isFinished() {
    return finished;
  }

  int tryWrite(ByteBuffer data) {
    checkNotEnded();
    if (failure != null) {
      throw failure;
    }
    // A layer must be given the rest of what it has begun, which this caller does not promise.
    return inFlight == null && !(channel instanceof Layer) ? channel.tryWrite(data) : 0;
  }

  boolean write(ByteBuffer data, @Nullable Consumer<@Nullable SystemException> done) {
    return write(data, false, done);
  }

  void lend(ByteBuffer data) {
    write(data, true, null);
  }

  private boolean write(
      ByteBuffer data, boolean isLent, @Nullable Consumer<@Nullable SystemException> done) {
    checkNotEnded();
    int sent = 0;
    if (failure == null && inFlight == null) {
      try {
        sent = channel.tryWrite(data);
      } catch (SystemException error) {
        fail(error);
      }
    }
    if (failure != null) {
      owe(NEVER, done);
      return false;
    }
    if (sent < data.remaining()) {
      backlog.add(data.slice(data.position() + sent, data.remaining() - sent), isLent);
      awaitRoom();
    }
    owe(written + size(), done);
    owesDrain |= size() >= HIGH_WATER_MARK;
    return size() < HIGH_WATER_MARK;
  }

  void end(@Nullable Consumer<@Nullable SystemException> done) {
    endRequested = true;
    owe(AT_END, done);
    endWithPeer();
  }

  void endWithPeer() {
    if (!ended) {
      ended = true;
      if (inFlight == null) {
        services.inPendingPhase(this::finish);
      }
    }
  }

  /** For a stream that is closing: what is owed runs ahead of its close listeners. */
  void abort(SystemException reason) {
    discard(reason);
    if (!receipts.isEmpty()) {
      services.inClosePhase(this::deliver);
    }
  }

  /**
   * Only the program's own mistake throws. What a peer can bring about is an error of the stream.
   */
  private void checkNotEnded() {
    if (endRequested) {
      throw new IllegalStateException("Cannot write after end()");
    }
    if (ended && failure == null) {
      fail(new SystemException(ErrorCode.EPIPE, "write"));
    }
  }

  private void owe(long position, @Nullable Consumer<@Nullable SystemException> done) {
    if (done != null) {
      receipts.add(new Receipt(position, done));
      if (inFlight == null) {
        services.inPendingPhase(this::deliver);
      }
    }
  }

  private void awaitRoom() {
    if (inFlight == null) {
      inFlight = new ChannelOperation.Write(channel, backlog.first(), this::writeCompleted);
      services.requestStarted();
      stream.submit(inFlight);
    }
  }

  private void writeCompleted() {
    SystemException error = inFlight == null ? null : inFlight.error;
    inFlight = null;
    services.requestFinished();
    if (error != null) {
      fail(error);
      return;
    }
    written += backlog.removeFirst();
    services.inPendingPhase(this::deliver);
    if (size() > 0) {
      awaitRoom();
    } else {
      services.inPendingPhase(ended ? this::finish : this::announceDrain);
    }
  }

  private void announceDrain() {
    if (owesDrain && size() == 0 && !ended) {
      owesDrain = false;
      stream.drained();
    }
  }

  private void finish() {
    if (failure != null) {
      return;
    }
    if (channel instanceof Layer layer) {
      layer.shutdownOutput(this::outputEnded);
      return;
    }
    SystemException refusal = null;
    try {
      channel.shutdownOutput();
    } catch (SystemException error) {
      refusal = error;
    }
    outputEnded(refusal);
  }

  private void outputEnded(@Nullable SystemException error) {
    if (error != null && error.code() == ErrorCode.EPROTO) {
      // A layer has found a fault in an end that it had reported, so no read is left to say it.
      fail(error);
      return;
    }
    if (error != null) {
      // As in Node, only the callback hears of it: the connection is gone, and reading says why.
      discard(error);
    }
    finished = true;
    written = failure == null ? AT_END : written;
    services.inPendingPhase(this::deliver);
    stream.closeIfFinished();
  }

  /** The error is deferred to the pending phase, so that no write ever calls back inline. */
  private void fail(SystemException error) {
    discard(error);
    services.inPendingPhase(this::deliver);
    services.inPendingPhase(() -> stream.fail(error));
  }

  private void discard(SystemException reason) {
    failure = failure != null ? failure : reason;
    backlog.clear();
    if (inFlight != null) {
      stream.cancel(inFlight);
      services.requestFinished();
      inFlight = null;
    }
  }

  /** Runs the callbacks that are due now. Those that they add wait, so that they cannot starve. */
  private void deliver() {
    for (int left = receipts.size(); left > 0 && isDue(receipts.element()); left--) {
      Receipt receipt = receipts.remove();
      SystemException outcome = receipt.position <= written ? null : failure;
      try {
        services.invoke(() -> receipt.done.accept(outcome));
      } catch (Error uncaught) {
        services.inPendingPhase(this::deliver);
        throw uncaught;
      }
    }
  }

  private boolean isDue(Receipt receipt) {
    return receipt.position <= written || failure != null;
  }
}
