package dev.gyre.sim.kernel;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.backend.ChannelOperation;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A simulated descriptor, which keeps to the real back ends' rules for one event. */
abstract class Endpoint implements Channel {
  static final int READ_SIZE = 64 * 1024;
  private static final int MAX_READS_PER_EVENT = 32;

  final Poller poller;
  boolean isStirred;

  private @Nullable ChannelOperation inbound;
  private @Nullable ChannelOperation outbound;
  private int readsLeft;
  private boolean mayWrite;
  private boolean closed;

  Endpoint(Poller poller) {
    this.poller = poller;
  }

  abstract boolean isReadable();

  abstract boolean isWritable();

  /** Only for a side that is ready. Returns whether the operation is complete. */
  abstract boolean attempt(ChannelOperation operation);

  abstract void release();

  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      inbound = null;
      outbound = null;
      release();
    }
  }

  final boolean isClosed() {
    return closed;
  }

  /** To be called whenever it may have become ready. */
  final void stir() {
    if (!isStirred && (inbound != null || outbound != null)) {
      isStirred = true;
      poller.stirred(this);
    }
  }

  final void start(ChannelOperation operation) {
    if (closed || (operation.inbound ? inbound : outbound) != null) {
      throw new IllegalStateException(closed ? "The channel is closed" : "The channel is busy");
    }
    set(operation.inbound, operation);
    stir();
  }

  final boolean withdraw(ChannelOperation operation) {
    boolean waiting = operation == inbound || operation == outbound;
    if (waiting) {
      set(operation.inbound, null);
    }
    return waiting;
  }

  final boolean isReady() {
    return (inbound != null && isReadable()) || (outbound != null && isWritable());
  }

  final boolean markIfReady() {
    readsLeft = inbound != null && isReadable() ? MAX_READS_PER_EVENT : 0;
    mayWrite = outbound != null && isWritable();
    return readsLeft > 0 || mayWrite;
  }

  final @Nullable ChannelOperation nextCompleted() {
    ChannelOperation reading = inbound;
    if (readsLeft > 0 && reading != null && isReadable() && completes(reading)) {
      readsLeft = mayHaveMore(reading) ? readsLeft - 1 : 0;
      return reading;
    }
    readsLeft = 0;
    ChannelOperation writing = mayWrite ? outbound : null;
    mayWrite = false;
    return writing != null && isWritable() && completes(writing) ? writing : null;
  }

  private boolean completes(ChannelOperation operation) {
    try {
      if (!attempt(operation)) {
        return false;
      }
    } catch (SystemException failure) {
      operation.error = failure;
    }
    set(operation.inbound, null);
    return true;
  }

  private void set(boolean isInbound, @Nullable ChannelOperation operation) {
    if (isInbound) {
      inbound = operation;
    } else {
      outbound = operation;
    }
  }

  private static boolean mayHaveMore(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Read read) {
      ByteBuffer data = read.data;
      return data != null && data.remaining() == READ_SIZE;
    }
    return operation instanceof ChannelOperation.Receive;
  }
}
