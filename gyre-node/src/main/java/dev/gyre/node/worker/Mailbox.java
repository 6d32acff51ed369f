package dev.gyre.node.worker;

import dev.gyre.node.engine.Parcel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The messages that wait for one port. It outlives the port's objects, as that is transferred from
 * thread to thread. Safe from any thread.
 */
public final class Mailbox {
  /** While this many bytes wait, senders are refused. */
  public static final long CAPACITY = Runtime.getRuntime().maxMemory() / 4;

  private final Deque<Parcel> parcels = new ArrayDeque<>();
  private volatile Supplier<List<Mailbox>> recipients = List::of;
  private volatile Runnable leave = () -> {};
  private Runnable onChange = () -> {};
  private long weight;
  private boolean peerHasLeft;
  private boolean closed;

  /** Two that send to each other. */
  public static List<Mailbox> pair() {
    Mailbox one = new Mailbox();
    Mailbox other = new Mailbox();
    one.connect(() -> List.of(other), other::peerLeft);
    other.connect(() -> List.of(one), one::peerLeft);
    return List.of(one, other);
  }

  /** Where this one's messages go. */
  public List<Mailbox> recipients() {
    return recipients.get();
  }

  public synchronized boolean isFull() {
    return weight >= CAPACITY;
  }

  public synchronized boolean holdsLessThan(long bytes) {
    return weight < bytes;
  }

  /** The backpressure for a sender that can wait. */
  public synchronized void awaitLessThan(long bytes) throws InterruptedException {
    while (weight >= bytes) {
      wait();
    }
  }

  /** Takes the parcel whether or not it is full: senders ask before they give anything up. */
  public void deliver(Parcel parcel) {
    // A mailbox inside its own message could never be read again.
    if (parcel.carried(Mailbox.class).contains(this) || !add(parcel)) {
      discard(parcel);
    }
  }

  public synchronized @Nullable Parcel take() {
    Parcel parcel = parcels.poll();
    if (parcel != null) {
      weight -= parcel.weight();
      notifyAll();
    }
    return parcel;
  }

  public synchronized int size() {
    return parcels.size();
  }

  /** Whether the other end has closed, and all that it sent has been taken. */
  public synchronized boolean isFinished() {
    return peerHasLeft && parcels.isEmpty();
  }

  /** {@code listener} runs on the sender's thread, and must not block. */
  public synchronized void onChange(Runnable listener) {
    onChange = listener;
  }

  /** Sends no more, and tells the other end. */
  public void hangUp() {
    Runnable farewell = leave;
    connect(List::of, () -> {});
    farewell.run();
  }

  /** Hangs up, and drops what waits and what is yet to come. */
  public void close() {
    hangUp();
    synchronized (this) {
      closed = true;
    }
    for (Parcel parcel = take(); parcel != null; parcel = take()) {
      discard(parcel);
    }
  }

  /** Closes the ports in a parcel that nobody will unpack, so that their peers do not wait. */
  public static void discard(Parcel parcel) {
    parcel.carried(Mailbox.class).forEach(Mailbox::close);
  }

  void connect(Supplier<List<Mailbox>> to, Runnable onLeaving) {
    recipients = to;
    leave = onLeaving;
  }

  /** Adds to what hanging up does. */
  void alsoOnLeaving(Runnable action) {
    Runnable before = leave;
    leave =
        () -> {
          action.run();
          before.run();
        };
  }

  private synchronized boolean add(Parcel parcel) {
    if (closed) {
      return false;
    }
    parcels.add(parcel);
    weight += parcel.weight();
    onChange.run();
    return true;
  }

  private synchronized void peerLeft() {
    peerHasLeft = true;
    onChange.run();
  }
}
