package dev.gyre.loop.backend.uring;

import static dev.gyre.loop.backend.uring.ReceiveBuffers.NONE;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.linux.Errno;
import dev.gyre.loop.backend.linux.LinuxStream;
import dev.gyre.loop.backend.linux.NativeBuffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection that the ring reads for. It writes, and waits for room, like any other.
 *
 * <p>A receive that takes the last bytes before a reset goes back to waiting, and nothing wakes it.
 * So a second request watches for the peer's end, after which the socket is read directly.
 */
final class UringStream extends LinuxStream {
  /** Marks the tag of that second request. No descriptor has this bit. */
  static final long HANG_UP = 1L << 31;

  private static final int NOT_ENDED = 1;

  /** Names its request to the kernel. The descriptor alone would not: its number is reused. */
  final long tag;

  /** Whether it waits for the back end to call {@link #review}. */
  boolean dueForReview;

  private final UringBackend uring;
  private int interest;
  private int epollInterest;
  private boolean receiving;
  private boolean watching;
  private boolean hungUp;

  // The chain of buffers that are received but not read.
  private int first = NONE;
  private int last = NONE;

  /** What follows the chain: 0 for the end of the stream, a negated errno, or NOT_ENDED. */
  private int ending = NOT_ENDED;

  UringStream(UringBackend uring, int fd, long tag) {
    super(uring, fd);
    this.uring = uring;
    this.tag = tag;
  }

  /** Brings its request in line with what is wanted. Returns whether a read can complete now. */
  boolean review(@Nullable Ring ring) {
    boolean wanted = (interest & READABLE) != 0;
    boolean readable = wanted && (first != NONE || ending != NOT_ENDED || (hungUp && !receiving));
    if (readable) {
      becomeReadable();
    } else if (ring != null && wanted && !receiving) {
      receiving = true;
      ring.receive(fd, tag);
      if (!watching) {
        watching = true;
        ring.awaitHangUp(fd, tag | HANG_UP);
      }
    } else if (ring != null && receiving && (!wanted || hungUp)) {
      ring.cancel(tag);
    }
    return readable;
  }

  /** Takes a completion of its request. Returns whether a read can complete now. */
  boolean completed(int result, int buffer, boolean moreToCome) {
    receiving = moreToCome;
    if (result > 0) {
      uring.buffers.chain(last, buffer, result);
      first = first == NONE ? buffer : first;
      last = buffer;
    } else if (result == ErrorCode.ECANCELED.errno()) {
      uring.reviewLater(this);
      return false;
    } else if (result != ErrorCode.ENOBUFS.errno()) {
      // With no buffer left, the bytes stay in the socket, and the read takes them from there.
      ending = result;
    }
    becomeReadable();
    return (interest & READABLE) != 0;
  }

  void peerHungUp() {
    watching = false;
    hungUp = true;
    uring.reviewLater(this);
  }

  void ringClosed() {
    receiving = false;
    watching = false;
    changeInterest(interest, interest);
  }

  @Override
  public byte[] takeReadAhead() {
    while (receiving && uring.cancelNow(tag)) {
      // Its last completion can follow others.
    }
    int size = 0;
    for (int id = first; id != NONE; id = uring.buffers.successor(id)) {
      size += uring.buffers.length(id);
    }
    ByteBuffer bytes = ByteBuffer.allocate(size);
    for (int at = 0; first != NONE; releaseFirst()) {
      uring.buffers.copy(first, bytes, at);
      at += uring.buffers.length(first);
    }
    return bytes.array();
  }

  @Override
  protected long receive(NativeBuffer target) {
    ReceiveBuffers buffers = uring.buffers;
    int count = 0;
    while (first != NONE && buffers.length(first) <= target.capacity() - count) {
      buffers.copy(first, target.bytes(), count);
      count += buffers.length(first);
      releaseFirst();
    }
    if (count > 0) {
      return count;
    }
    if (ending != NOT_ENDED) {
      int result = ending;
      ending = NOT_ENDED;
      return result;
    }
    return receiving ? Errno.EAGAIN : super.receive(target);
  }

  @Override
  protected void changeInterest(int from, int to) {
    int forEpoll = uring.hasRing() ? to & WRITABLE : to;
    if (forEpoll != epollInterest) {
      super.changeInterest(epollInterest, forEpoll);
      epollInterest = forEpoll;
    }
    interest = to;
    uring.reviewLater(this);
  }

  @Override
  protected void closeDescriptor() {
    while (first != NONE) {
      releaseFirst();
    }
    uring.forget(this, receiving, watching);
    receiving = false;
    watching = false;
    super.closeDescriptor();
  }

  /** Reviewed again, because a callback may pause it before it is read. */
  private void becomeReadable() {
    markReady(READABLE);
    uring.reviewLater(this);
  }

  private void releaseFirst() {
    first = uring.buffers.release(first);
    last = first == NONE ? NONE : last;
  }
}
