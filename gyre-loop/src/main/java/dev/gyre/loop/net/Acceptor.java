package dev.gyre.loop.net;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps an accept in flight on a listening socket. */
final class Acceptor {
  private static final Set<ErrorCode> EXHAUSTED =
      EnumSet.of(ErrorCode.EMFILE, ErrorCode.ENFILE, ErrorCode.ENOBUFS, ErrorCode.ENOMEM);
  private static final long RETRY_MILLIS = 50;

  private final EventLoop loop;
  private final HandleHost services;
  private final ChannelOperation.Accept accept;
  private final Consumer<StreamChannel> onAccepted;
  private final Consumer<SystemException> onError;
  private @Nullable Timeout retry;

  Acceptor(
      EventLoop loop,
      ListenChannel channel,
      Consumer<StreamChannel> onAccepted,
      Consumer<SystemException> onError) {
    this.loop = loop;
    this.onAccepted = onAccepted;
    this.onError = onError;
    services = LoopDoor.forHandles(loop);
    accept = new ChannelOperation.Accept(channel, this::completed);
    submit();
  }

  void close() {
    if (retry != null) {
      retry.clear();
    }
    accept.channel.close();
  }

  private void submit() {
    services.backend().submit(accept);
  }

  private void completed() {
    SystemException error = accept.error;
    if (error != null) {
      // The socket stays readable while the connection waits, so trying again at once would spin.
      retry = loop.setTimeout(this::submit, RETRY_MILLIS).unref();
      if (!EXHAUSTED.contains(error.code())) {
        onError.accept(error);
      }
    } else if (services.isClosing()) {
      requireNonNull(accept.accepted).close();
    } else {
      submit();
      onAccepted.accept(requireNonNull(accept.accepted));
    }
  }
}
