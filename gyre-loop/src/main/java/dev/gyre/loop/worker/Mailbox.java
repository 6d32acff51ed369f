package dev.gyre.loop.worker;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One direction of a pair of ports: a bounded queue that can be closed. */
final class Mailbox<T> {
  private final Queue<T> messages = new ArrayDeque<>();
  private final int capacity;
  private boolean closed;

  Mailbox(int capacity) {

    this.capacity = capacity;
  }

  synchronized boolean offer(T message) {
    return hasRoom() && messages.add(message);
  }

  synchronized @Nullable T poll() {
    return messages.poll();
  }

  synchronized int size() {
    return messages.size();
  }

  synchronized boolean hasRoom() {
    return !closed && messages.size() < capacity;
  }

  synchronized void close() {
    closed = true;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized boolean isFinished() {
    return closed && messages.isEmpty();
  }
}
