package dev.gyre.sim.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a stream of bytes, which ends and fails as on Linux. By itself it is local, as a Unix
 * socket or pipe is: what it sends is with the peer at once.
 */
abstract class StreamEndpoint extends Endpoint implements StreamChannel {
  private final Inbound arrived = new Inbound();
  private @Nullable StreamEndpoint peer;

  /** What the buffers on the way to the peer hold, and how much of that is taken. */
  private int capacity;

  private int unread;
  private boolean inputEnded;
  private boolean outputEnded;
  private boolean broken;
  private boolean resetOnClose;

  /** Reported once, by the next call, as SO_ERROR is. */
  private @Nullable ErrorCode error;

  StreamEndpoint(Poller poller, int capacity) {
    super(poller);
    this.capacity = capacity;
  }

  /** Carries {@code arrival} to the peer, behind what was sent before. */
  abstract void transmit(Runnable arrival);

  /** As {@link #transmit}, for what needs no answer. */
  void acknowledge(Runnable arrival) {
    transmit(arrival);
  }

  /** How many of the bytes that are there the next read gets. */
  int portion(int available) {
    return available;
  }

  final void join(StreamEndpoint other) {
    peer = other;
    other.peer = this;
  }

  @Override
  public int tryWrite(ByteBuffer data) {
    reportError("write");
    if (broken || outputEnded) {
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
    int count = Math.min(data.remaining(), Math.max(0, capacity - unread));
    if (count > 0) {
      unread += count;
      ByteBuffer segment = Inbound.copy(data, count);
      send(to -> to.receive(segment));
    }
    return count;
  }

  @Override
  public void shutdownOutput() {
    if (broken) {
      throw new SystemException(ErrorCode.ENOTCONN, "shutdown");
    }
    if (!outputEnded) {
      outputEnded = true;
      send(StreamEndpoint::receiveEnd);
    }
  }

  @Override
  public void set(SocketSetting setting, int value) {
    switch (setting) {
      case RESET_ON_CLOSE -> resetOnClose = value != 0;
      // Linux doubles what it is asked for, and has a floor.
      case SEND_BUFFER -> capacity = Math.clamp(2L * value, 4608, 8 << 20);
      default -> {}
    }
  }

  @Override
  final boolean isReadable() {
    return arrived.size() > 0 || inputEnded || broken;
  }

  /** As in Linux, not before a third of the buffer is free. */
  @Override
  boolean isWritable() {
    return broken || capacity - unread >= capacity / 3;
  }

  @Override
  final boolean attempt(ChannelOperation operation) {
    switch (operation) {
      case ChannelOperation.Read read -> read.data = read();
      case ChannelOperation.Write write -> {
        return !write.data.position(write.data.position() + tryWrite(write.data)).hasRemaining();
      }
      default -> reportError("connect");
    }
    return true;
  }

  /** Closing with bytes unread tells the peer that they were lost. */
  @Override
  void release() {
    if (broken) {
      return;
    }
    if (resetOnClose || arrived.size() > 0) {
      sendReset();
    } else if (!outputEnded) {
      send(StreamEndpoint::receiveEnd);
    }
  }

  final boolean isBroken() {
    return broken;
  }

  /** Bytes that have arrived can still be read. After the end, only a write hears of it. */
  final void broken(ErrorCode why) {
    if (!broken) {
      broken = true;
      error = inputEnded && why == ErrorCode.ECONNRESET ? ErrorCode.EPIPE : why;
      stir();
    }
  }

  final void sendReset() {
    send(to -> to.broken(ErrorCode.ECONNRESET));
  }

  final void send(Consumer<StreamEndpoint> message) {
    StreamEndpoint to = peer;
    if (to != null) {
      transmit(() -> message.accept(to));
    }
  }

  private @Nullable ByteBuffer read() {
    if (arrived.size() == 0) {
      if (!inputEnded) {
        reportError("read");
      }
      return null;
    }
    int count = portion(Math.min(arrived.size(), READ_SIZE));
    StreamEndpoint sender = requireNonNull(peer);
    if (!broken) {
      acknowledge(() -> sender.regain(count));
    }
    return arrived.take(count);
  }

  private void receive(ByteBuffer segment) {
    if (isClosed() || broken) {
      sendReset();
    } else {
      arrived.add(segment);
      stir();
    }
  }

  private void receiveEnd() {
    inputEnded |= !broken;
    stir();
  }

  private void regain(int room) {
    unread -= room;
    stir();
  }

  private void reportError(String syscall) {
    ErrorCode code = error;
    if (code != null) {
      error = null;
      throw new SystemException(code, syscall);
    }
  }
}
