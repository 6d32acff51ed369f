package dev.gyre.loop.net;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.KeepAlive;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Connects to the first of several addresses that answers. As in RFC 8305, the next is tried when
 * one fails or is slow, and a slow one stays in the race.
 */
final class Connector<S> {
  /** RFC 8305's recommendation. */
  private static final long HEAD_START_MILLIS = 250;

  private final EventLoop loop;
  private final HandleHost services;
  private final @Nullable InetSocketAddress local;
  private final Function<EventLoop.Key, S> newSocket;
  private final Deferred<S> result;
  private final Queue<SocketAddress> untried = new ArrayDeque<>();
  private final Map<StreamChannel, ChannelOperation.Connect> racing = new LinkedHashMap<>();

  /** Open for as long as the race, so that closing the loop ends that too. */
  private final Handle race;

  private @Nullable Timeout headStart;
  private @Nullable SystemException firstFailure;
  private @Nullable SocketAddress latest;
  private int undecided;

  Connector(
      EventLoop loop, @Nullable InetSocketAddress local, Function<EventLoop.Key, S> newSocket) {
    this.loop = loop;
    this.local = local;
    this.newSocket = newSocket;
    services = LoopDoor.forHandles(loop);
    result = new Deferred<>(loop);
    race = new KeepAlive(loop, this);
    race.onClose(
        () -> {
          if (result.promise().isPending()) {
            fail(new SystemException(ErrorCode.ECANCELED, "connect"));
          }
        });
    result.onCancel(this::endRace);
  }

  Promise<S> connect(Promise<List<SocketAddress>> lookup) {
    lookup.then(this::connect, this::fail);
    return result.promise();
  }

  Promise<S> connect(List<? extends SocketAddress> addresses) {
    untried.addAll(addresses);
    undecided = addresses.size();
    tryNext();
    return result.promise();
  }

  @Override
  public String toString() {
    return latest == null ? "Connect" : "Connect[" + Endpoints.text(latest) + "]";
  }

  private void tryNext() {
    if (race.isClosed() || untried.isEmpty()) {
      return;
    }
    SocketAddress address = untried.remove();
    latest = address;
    try {
      StreamChannel channel = services.backend().network().connect(address, local);
      var connect = new ChannelOperation.Connect(channel, () -> completed(channel, address));
      LoopDoor.attach(race, channel);
      racing.put(channel, connect);
      services.backend().submit(connect);
    } catch (SystemException refusedAtOnce) {
      services.inPendingPhase(() -> failed(refusedAtOnce.withAddress(address)));
    }
    if (!untried.isEmpty()) {
      headStart =
          headStart == null
              ? loop.setTimeout(this::tryNext, HEAD_START_MILLIS)
              : headStart.refresh();
    }
  }

  private void completed(StreamChannel channel, SocketAddress address) {
    SystemException error = racing.remove(channel).error;
    if (error != null) {
      channel.close();
      failed(error.withAddress(address));
    } else if (services.isClosing()) {
      channel.close();
    } else {
      endRace();
      result.resolve(newSocket.apply(LoopDoor.key(loop, channel)));
    }
  }

  private void failed(SystemException error) {
    if (firstFailure == null) {
      firstFailure = error;
    } else {
      firstFailure.addSuppressed(error);
    }
    if (--undecided == 0) {
      fail(firstFailure);
    } else {
      tryNext();
    }
  }

  private Promise<S> fail(Throwable reason) {
    endRace();
    result.reject(reason);
    return result.promise();
  }

  private void endRace() {
    race.close();
    racing.keySet().forEach(StreamChannel::close);
    racing.clear();
    if (headStart != null) {
      headStart.clear();
    }
  }
}
