package dev.gyre.loop.net;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.Services;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One attempt to connect, through as many addresses as it takes. */
final class Connector {
  private final EventLoop loop;
  private final Services services;
  private final int port;
  private final Deferred<TcpSocket> result;
  private final Queue<InetAddress> untried = new ArrayDeque<>();

  /** Open for as long as the attempt, so that closing the loop ends that too. */
  private final Handle attempt;

  private ChannelOperation.@Nullable Connect connecting;
  private @Nullable SystemException firstFailure;

  Connector(EventLoop loop, int port) {
    this.loop = loop;
    this.port = port;
    services = Services.of(loop);
    result = new Deferred<>(loop);
    attempt = loop.keepAlive();
    attempt.onClose(
        () -> {
          giveUp();
          result.reject(new SystemException(ErrorCode.ECANCELED, "connect"));
        });
    result.onCancel(this::giveUp);
  }

  Promise<TcpSocket> connect(Promise<List<InetAddress>> lookup) {
    lookup.then(this::connect, this::fail);
    return result.promise();
  }

  Promise<TcpSocket> connect(List<InetAddress> addresses) {
    untried.addAll(addresses);
    tryNext();
    return result.promise();
  }

  private void tryNext() {
    if (attempt.isClosed()) {
      return;
    }
    InetSocketAddress address = new InetSocketAddress(untried.remove(), port);
    try {
      StreamChannel channel = services.backend().network().connect(address, null);
      connecting = new ChannelOperation.Connect(channel, () -> completed(channel, address));
      services.backend().submit(connecting);
    } catch (SystemException refusedAtOnce) {
      services.inPendingPhase(() -> failed(refusedAtOnce.withAddress(address)));
    }
  }

  private void completed(StreamChannel channel, InetSocketAddress address) {
    SystemException error = connecting == null ? null : connecting.error;
    connecting = null;
    if (error != null || services.isClosing()) {
      channel.close();
    }
    if (error != null) {
      failed(error.withAddress(address));
    } else if (!services.isClosing()) {
      attempt.close();
      result.resolve(new TcpSocket(loop, channel));
    }
  }

  private void failed(SystemException error) {
    if (firstFailure == null) {
      firstFailure = error;
    } else {
      firstFailure.addSuppressed(error);
    }
    if (untried.isEmpty()) {
      fail(firstFailure);
    } else {
      tryNext();
    }
  }

  private Promise<TcpSocket> fail(Throwable reason) {
    attempt.close();
    result.reject(reason);
    return result.promise();
  }

  private void giveUp() {
    attempt.close();
    if (connecting != null) {
      connecting.channel.close();
      connecting = null;
    }
  }
}
