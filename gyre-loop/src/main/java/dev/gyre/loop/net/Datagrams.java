package dev.gyre.loop.net;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of a UDP socket. A datagram is tried at once, and copied only if it must wait.
 */
final class Datagrams {
  private static final int MAX_WAITING = 1024;

  private record Waiting(ChannelOperation.Send send, Deferred<@Nullable Void> sent) {}

  private final EventLoop loop;
  private final HandleHost services;
  private final DatagramChannel channel;
  private final Queue<Waiting> waiting = new ArrayDeque<>(0);

  Datagrams(EventLoop loop, DatagramChannel channel) {
    this.loop = loop;
    this.services = LoopDoor.forHandles(loop);
    this.channel = channel;
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  Promise<@Nullable Void> send(ByteBuffer data, @Nullable InetSocketAddress target) {
    Deferred<@Nullable Void> sent = new Deferred<>(loop);
    try {
      if (waiting.size() == MAX_WAITING) {
        throw new SystemException(ErrorCode.ENOBUFS, "send");
      }
      if (waiting.isEmpty() && channel.trySend(data, target)) {
        // Not at once: a loop that awaits each send would never reach the next phase.
        services.inPendingPhase(() -> sent.resolve(null));
      } else {
        enqueue(ByteBuffer.allocate(data.remaining()).put(data.duplicate()).flip(), target, sent);
      }
    } catch (SystemException error) {
      services.inPendingPhase(() -> sent.reject(naming(target, error)));
    }
    return sent.promise();
  }

  void abort() {
    for (Waiting next = waiting.poll(); next != null; next = waiting.poll()) {
      services.requestFinished();
      next.sent.reject(new SystemException(ErrorCode.ECANCELED, "send"));
    }
  }

  private void enqueue(
      ByteBuffer copy, @Nullable InetSocketAddress target, Deferred<@Nullable Void> sent) {
    waiting.add(new Waiting(new ChannelOperation.Send(channel, copy, target, this::sent), sent));
    services.requestStarted();
    if (waiting.size() == 1) {
      services.backend().submit(waiting.element().send);
    }
  }

  private void sent() {
    Waiting done = waiting.remove();
    services.requestFinished();
    if (!waiting.isEmpty()) {
      services.backend().submit(waiting.element().send);
    }
    if (done.send.error == null) {
      done.sent.resolve(null);
    } else {
      done.sent.reject(naming(done.send.target, done.send.error));
    }
  }

  private static SystemException naming(@Nullable InetSocketAddress target, SystemException error) {
    return target == null ? error : error.withAddress(target);
  }
}
