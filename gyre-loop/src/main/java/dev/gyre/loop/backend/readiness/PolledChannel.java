package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.backend.ChannelOperation;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A channel whose operations are attempted when the poller says that they may succeed.
 *
 * <p>Events are tied to this object before any callback runs, not to a descriptor's number, which
 * may be closed and reused within one batch.
 */
public abstract class PolledChannel implements Channel {
  public static final int READABLE = 1;
  public static final int WRITABLE = 2;

  /** The size of the buffer that reads share, as Node's. It also holds any datagram. */
  public static final int READ_SIZE = 64 * 1024;

  /** As libuv's, so that one fast sender cannot hold the poll phase. */
  private static final int MAX_READS_PER_EVENT = 32;

  private final ReadinessBackend backend;
  private @Nullable ChannelOperation inbound;
  private @Nullable ChannelOperation outbound;
  private int registered;
  private int ready;
  private int readsLeft;
  private boolean changed;
  private boolean closed;
  private @Nullable SystemException unpollable;

  protected PolledChannel(ReadinessBackend backend) {
    this.backend = backend;
  }

  /** Returns whether the operation is complete; false if it would block. */
  protected abstract boolean attempt(ChannelOperation operation);

  /** Tells the poller. Each argument is a sum of READABLE and WRITABLE, and they differ. */
  protected abstract void changeInterest(int from, int to);

  protected abstract void closeDescriptor();

  /** For the poller. An error or hang-up counts as both readable and writable. */
  public final void markReady(int events) {
    if (ready == 0) {
      backend.becameReady(this);
    }
    ready |= events;
    readsLeft = MAX_READS_PER_EVENT;
  }

  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      inbound = null;
      outbound = null;
      updateInterest();
      closeDescriptor();
    }
  }

  void start(ChannelOperation operation) {
    if (closed || (operation.inbound ? inbound : outbound) != null) {
      throw new IllegalStateException(closed ? "The channel is closed" : "The channel is busy");
    }
    set(operation.inbound, operation);
  }

  boolean withdraw(ChannelOperation operation) {
    boolean waiting = operation == inbound || operation == outbound;
    if (waiting) {
      set(operation.inbound, null);
    }
    return waiting;
  }

  /** Deferred until the next poll, so that a read that is submitted again costs no system call. */
  void updateInterest() {
    changed = false;
    int wanted = (inbound == null ? 0 : READABLE) | (outbound == null ? 0 : WRITABLE);
    if (wanted != registered) {
      try {
        changeInterest(registered, wanted);
        registered = wanted;
      } catch (SystemException refused) {
        unpollable = refused;
        markReady(READABLE | WRITABLE);
      }
    }
  }

  @Nullable ChannelOperation nextCompleted() {
    ChannelOperation reading = inbound;
    if ((ready & READABLE) != 0 && readsLeft > 0 && reading != null && completes(reading)) {
      readsLeft = mayHaveMore(reading) ? readsLeft - 1 : 0;
      return reading;
    }
    readsLeft = 0;
    ChannelOperation writing = outbound;
    if ((ready & WRITABLE) != 0 && writing != null) {
      // Stays non-zero, as the channel stays in the queue of ready ones.
      ready = READABLE;
      if (completes(writing)) {
        return writing;
      }
    }
    ready = 0;
    return null;
  }

  private boolean completes(ChannelOperation operation) {
    operation.error = unpollable;
    try {
      if (unpollable == null && !attempt(operation)) {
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
    if (!changed) {
      changed = true;
      backend.interestChanged(this);
    }
  }

  /** A short read has emptied the socket. Connections are taken one per poll, as libuv does. */
  private static boolean mayHaveMore(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Read read) {
      ByteBuffer data = read.data;
      return data != null && data.remaining() == READ_SIZE;
    }
    return operation instanceof ChannelOperation.Receive;
  }
}
