package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONTENT_LENGTH;
import static dev.gyre.http.wire.KnownField.TRANSFER_ENCODING;

import dev.gyre.http.wire.Fields;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends one body after its head, and counts it against the length that was announced. */
final class BodySink implements ByteSink {
  /** When the system has no room for more of a file, this much is written to wait for some. */
  private static final int FILE_PROBE = 16 * 1024;

  private final EventLoop loop;
  private final BodyChannel channel;
  private final Body body;
  private final long framing;
  private final Deferred<@Nullable Void> outcome;
  private @Nullable ByteSource source;
  private long sent;
  private @Nullable Throwable failure;

  BodySink(EventLoop loop, BodyChannel channel, Body body, long framing) {
    this.loop = loop;
    this.channel = channel;
    this.body = body;
    this.framing = framing;
    outcome = new Deferred<@Nullable Void>(loop);
  }

  /** Fulfilled once the end is written. If it is rejected, the channel is of no more use. */
  Promise<@Nullable Void> start() {
    try {
      switch (body.content) {
        case Content.Fixed fixed -> sendFrom(ByteBuffer.wrap(fixed.bytes));
        case Content.Written written -> written.writer().accept(this);
        case Content.FilePart part -> sendFrom(part);
        case Content other -> sendAllOf(other.source(loop));
      }
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
    return outcome.promise();
  }

  @Override
  public Promise<@Nullable Void> send(ByteBuffer data) {
    return send(data, channel::write);
  }

  private Promise<@Nullable Void> send(ByteBuffer data, Consumer<ByteBuffer> writer) {
    checkNotFinished();
    sent += data.remaining();
    if (framing >= 0 && sent > framing) {
      fail(wrongLength("more than"));
    }
    for (int at = data.position(); failure == null && at < data.limit(); at += Outlet.PIECE) {
      writer.accept(data.slice(at, Math.min(Outlet.PIECE, data.limit() - at)));
    }
    return written();
  }

  @Override
  public Promise<@Nullable Void> finish() {
    checkNotFinished();
    writeEnd();
    return written();
  }

  /** Ends a body that has no length as if it were whole. To its writer, the peer has gone. */
  void finishEarly() {
    if (outcome.promise().isPending()) {
      writeEnd();
      failure = new CancellationException("The server is shutting down");
    }
  }

  @Override
  public void close() {
    fail(new CancellationException("The body was closed before it was finished"));
  }

  /** Stops sending and frees the source. It has no effect on a body that has ended. */
  void fail(Throwable reason) {
    if (outcome.promise().isPending()) {
      failure = reason;
      outcome.reject(reason);
      release();
    }
  }

  private void writeEnd() {
    if (sent < framing) {
      fail(wrongLength("only " + sent + " of"));
    }
    try {
      if (failure == null) {
        Fields trailers = body.trailers == null ? Fields.NONE : body.trailers.get().fields;
        outcome.resolve(null);
        channel.end(trailers.without(CONTENT_LENGTH).without(TRANSFER_ENCODING));
        release();
      }
    } catch (RuntimeException fromTrailers) {
      fail(fromTrailers);
    }
  }

  private void release() {
    if (source != null) {
      source.close();
    } else {
      body.content.discard();
    }
  }

  /** A piece at a time, so that its progress shows, and TLS encrypts no more than that ahead. */
  private void sendFrom(ByteBuffer rest) {
    if (!rest.hasRemaining()) {
      guard(finish());
      return;
    }
    ByteBuffer piece = rest.slice(rest.position(), Math.min(Outlet.PIECE, rest.remaining()));
    guard(
        send(piece, channel::lend)
            .thenAccept(_ -> sendFrom(rest.position(rest.position() + piece.limit()))));
  }

  private void sendFrom(Content.FilePart part) {
    if (sent == part.length() || failure != null) {
      guard(finish());
      return;
    }
    Promise<Long> copied =
        channel.trySend(part.file(), part.position() + sent, part.length() - sent);
    if (copied == null) {
      sendAllOf(part.source(loop));
      return;
    }
    guard(
        copied.thenAccept(
            count -> {
              sent += count;
              if (sent == part.length()) {
                guard(finish());
              } else {
                probe(part);
              }
            }));
  }

  private void probe(Content.FilePart part) {
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(FILE_PROBE, part.length() - sent));
    guard(
        part.file()
            .read(piece, part.position() + sent)
            .thenAccept(
                count ->
                    guard(
                        count < 0
                            ? finish()
                            : send(piece.flip()).thenAccept(_ -> sendFrom(part)))));
  }

  private void sendAllOf(ByteSource from) {
    source = from;
    guard(
        from.read()
            .thenAccept(
                data ->
                    guard(data == null ? finish() : send(data).thenAccept(_ -> sendAllOf(from)))));
  }

  private void guard(Promise<@Nullable Void> step) {
    step.recover(
        reason -> {
          fail(reason);
          return null;
        });
  }

  private Promise<@Nullable Void> written() {
    Deferred<@Nullable Void> written = new Deferred<@Nullable Void>(loop);
    if (failure != null) {
      written.reject(failure);
    } else {
      channel.whenWritten(
          error -> {
            if (error == null) {
              written.resolve(null);
            } else {
              written.reject(error);
            }
          });
    }
    return written.promise();
  }

  private void checkNotFinished() {
    if (failure == null && !outcome.promise().isPending()) {
      throw new IllegalStateException("The body has been finished");
    }
  }

  private IllegalStateException wrongLength(String howMuch) {
    return new IllegalStateException(
        "The body has %s the %d bytes that were announced".formatted(howMuch, framing));
  }
}
