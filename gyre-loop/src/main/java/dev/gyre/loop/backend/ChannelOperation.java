package dev.gyre.loop.backend;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An operation on a {@link Channel}. */
public abstract sealed class ChannelOperation extends Operation {
  public final Channel channel;

  /** Reads, receives and accepts are inbound; writes, sends and connects are outbound. */
  public final boolean inbound;

  private ChannelOperation(Channel channel, boolean inbound, Runnable completion) {
    super(completion);
    this.channel = channel;
    this.inbound = inbound;
  }

  /** Takes the bytes that have arrived. */
  public static final class Read extends ChannelOperation {
    /** Null at the end of the stream. The back end's memory, valid until its next completion. */
    public @Nullable ByteBuffer data;

    public Read(StreamChannel channel, Runnable completion) {
      super(channel, true, completion);
    }
  }

  /** Writes all that remains of {@link #data}, advancing its position as it goes. */
  public static final class Write extends ChannelOperation {
    public final ByteBuffer data;

    public Write(StreamChannel channel, ByteBuffer data, Runnable completion) {
      super(channel, false, completion);
      this.data = data;
    }
  }

  /** Waits for the outcome of {@link Network#connect}. */
  public static final class Connect extends ChannelOperation {
    public Connect(StreamChannel channel, Runnable completion) {
      super(channel, false, completion);
    }
  }

  /** Takes one connection. */
  public static final class Accept extends ChannelOperation {
    public @Nullable StreamChannel accepted;

    public Accept(ListenChannel channel, Runnable completion) {
      super(channel, true, completion);
    }
  }

  /** Waits for a child to end, and reaps it. */
  public static final class Exit extends ChannelOperation {
    /** Meaningful if {@link #signal} is 0. */
    public int code;

    /** Linux's number for the signal that ended the child, or 0. */
    public int signal;

    public Exit(ProcessChannel channel, Runnable completion) {
      super(channel, true, completion);
    }
  }

  /** Takes one datagram. */
  public static final class Receive extends ChannelOperation {
    /** The back end's memory, valid until its next completion. */
    public @Nullable ByteBuffer data;

    public @Nullable InetSocketAddress sender;

    public Receive(DatagramChannel channel, Runnable completion) {
      super(channel, true, completion);
    }
  }

  /** Sends one datagram: to {@link #target}, or if that is null to the connected peer. */
  public static final class Send extends ChannelOperation {
    public final ByteBuffer data;
    public final @Nullable InetSocketAddress target;

    public Send(
        DatagramChannel channel,
        ByteBuffer data,
        @Nullable InetSocketAddress target,
        Runnable completion) {
      super(channel, false, completion);
      this.data = data;
      this.target = target;
    }
  }
}
