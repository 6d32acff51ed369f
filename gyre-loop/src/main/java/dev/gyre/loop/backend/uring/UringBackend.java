package dev.gyre.loop.backend.uring;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.epoll.EpollBackend;
import dev.gyre.loop.backend.linux.LinuxStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Waits in io_uring, which reads all TCP connections that have data in that one system call. The
 * rest is left to epoll, whose descriptor the ring watches. A ring cannot follow a loop that moves
 * to another thread, so from then on epoll does it all.
 */
public final class UringBackend extends EpollBackend {
  private static final long EPOLL_TAG = -2;

  final ReceiveBuffers buffers;

  private final Ring.Completions completions = this::completed;
  private final Queue<UringStream> toReview = new ArrayDeque<>();
  private final Queue<Long> toCancel = new ArrayDeque<>();
  private @Nullable UringStream[] streams = new UringStream[64];
  private @Nullable Ring ring;
  private int opened;
  private boolean watchingEpoll;
  private boolean anyEvent;

  private UringBackend(int poolSize, ReceiveBuffers buffers, Ring ring) {
    super(poolSize);
    this.buffers = buffers;
    this.ring = ring;
  }

  /** Plain epoll if the kernel is older than 6.1, or it or a container refuses io_uring. */
  public static EpollBackend orElseEpoll(int poolSize) {
    ReceiveBuffers buffers = null;
    Ring ring = null;
    try {
      buffers = new ReceiveBuffers();
      ring = new Ring(buffers);
      return new UringBackend(poolSize, buffers, ring);
    } catch (SystemException refused) {
      if (ring != null) {
        ring.close();
      }
      if (buffers != null) {
        buffers.close();
      }
      return new EpollBackend(poolSize);
    }
  }

  @Override
  public BackendKind kind() {
    return hasRing() ? BackendKind.URING : BackendKind.EPOLL;
  }

  @Override
  public void finishClosing() {
    Ring own = toCancel.isEmpty() ? null : claimRing();
    if (own != null) {
      submitCancellations(own);
    }
  }

  @Override
  protected LinuxStream tcpConnection(int fd) {
    if (fd >= streams.length) {
      streams = Arrays.copyOf(streams, Math.max(fd + 1, streams.length * 2));
    }
    UringStream stream = new UringStream(this, fd, (long) opened++ << Integer.SIZE | fd);
    streams[fd] = stream;
    return stream;
  }

  @Override
  protected boolean waitForEvents(int millis) {
    anyEvent = false;
    Ring own = claimRing();
    for (int left = toReview.size(); left > 0; left--) {
      UringStream stream = toReview.remove();
      stream.dueForReview = false;
      anyEvent |= stream.review(own);
    }
    if (own == null) {
      return super.waitForEvents(anyEvent ? 0 : millis);
    }
    if (!watchingEpoll) {
      // Afresh each time, which reports a descriptor that is still ready.
      watchingEpoll = true;
      own.awaitReadable(epoll, EPOLL_TAG);
    }
    own.enter(anyEvent ? 0 : millis);
    own.takeCompleted(completions);
    return anyEvent;
  }

  @Override
  protected void closePoller() {
    if (ring != null) {
      ring.close();
      ring = null;
    }
    buffers.close();
    super.closePoller();
  }

  boolean hasRing() {
    return ring != null;
  }

  void reviewLater(UringStream stream) {
    if (!stream.dueForReview) {
      stream.dueForReview = true;
      toReview.add(stream);
    }
  }

  /**
   * A request keeps its socket open, so it is cancelled at once. Only an async function, which has
   * a thread of its own, must leave that to the close phase.
   */
  void forget(UringStream stream, boolean receiving, boolean watching) {
    streams[stream.fd] = null;
    if (receiving) {
      toCancel.add(stream.tag);
    }
    if (watching) {
      toCancel.add(stream.tag | UringStream.HANG_UP);
    }
    if (!toCancel.isEmpty() && ring != null && ring.isMine()) {
      submitCancellations(ring);
    }
  }

  /** Cancels a request and takes what has completed. Returns false if this thread has no ring. */
  boolean cancelNow(long tag) {
    Ring own = claimRing();
    if (own != null) {
      own.cancel(tag);
      own.enter(0);
      own.takeCompleted(completions);
    }
    return own != null;
  }

  private void submitCancellations(Ring own) {
    while (!toCancel.isEmpty()) {
      own.cancel(toCancel.remove());
    }
    own.enter(0);
  }

  /** Closes a ring that this thread cannot use. What it has read is kept. */
  private @Nullable Ring claimRing() {
    Ring current = ring;
    if (current != null && !current.claim()) {
      ring = null;
      current.takeCompleted(completions);
      current.close();
      toCancel.clear();
      Arrays.stream(streams).filter(Objects::nonNull).forEach(UringStream::ringClosed);
    }
    return ring;
  }

  private @Nullable UringStream openStream(long tag) {
    UringStream stream = streams[(int) tag];
    return stream != null && stream.tag == tag ? stream : null;
  }

  private void completed(long tag, int result, int flags) {
    if (tag == EPOLL_TAG) {
      watchingEpoll = false;
      anyEvent |= takeEvents(0) != 0;
    } else if (tag != Ring.UNWANTED && (tag & UringStream.HANG_UP) != 0) {
      UringStream stream = openStream(tag ^ UringStream.HANG_UP);
      if (stream != null) {
        stream.peerHungUp();
      }
    } else if (tag != Ring.UNWANTED) {
      int buffer = (flags & Ring.HAS_BUFFER) != 0 ? flags >>> Ring.BUFFER_SHIFT : -1;
      UringStream stream = openStream(tag);
      if (stream != null) {
        anyEvent |= stream.completed(result, buffer, (flags & Ring.MORE_TO_COME) != 0);
      }
      if (buffer >= 0 && (stream == null || result <= 0)) {
        buffers.release(buffer);
      }
    }
  }
}
