package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONTENT_LENGTH;
import static dev.gyre.http.wire.KnownField.TRANSFER_ENCODING;

import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends one body after its head: in chunks, or counted against the length that was announced. */
final class BodySink implements ByteSink {
  private static final int ROOM_FOR_FRAMING = 16;

  private final EventLoop loop;
  private final Outlet outlet;
  private final Body body;
  private final long framing;
  private final Deferred<@Nullable Void> outcome;
  private long sent;
  private @Nullable Throwable failure;

  BodySink(Outlet outlet, Body body, long framing) {
    this.loop = outlet.socket.loop();
    this.outlet = outlet;
    this.body = body;
    this.framing = framing;
    outcome = new Deferred<@Nullable Void>(loop);
  }

  /** Fulfilled once the end is written. If it is rejected, the connection is of no more use. */
  Promise<@Nullable Void> start() {
    try {
      switch (body.content) {
        case Content.Fixed fixed -> sendFrom(ByteBuffer.wrap(fixed.bytes));
        case Content.Streamed streamed -> sendFrom(streamed.source());
        case Content.Written written -> written.writer().accept(this);
        case Content.File _ -> throw new AssertionError("A file is opened before it is sent");
      }
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
    return outcome.promise();
  }

  @Override
  public Promise<@Nullable Void> send(ByteBuffer data) {
    return send(data, outlet::write);
  }

  private Promise<@Nullable Void> send(ByteBuffer data, Consumer<ByteBuffer> writer) {
    checkNotFinished();
    sent += data.remaining();
    if (framing >= 0 && sent > framing) {
      fail(wrongLength("more than"));
    }
    for (int at = data.position(); failure == null && at < data.limit(); at += Outlet.PIECE) {
      ByteBuffer piece = data.slice(at, Math.min(Outlet.PIECE, data.limit() - at));
      writer.accept(framing == Head.CHUNKED ? chunk(piece) : piece);
    }
    return written();
  }

  @Override
  public Promise<@Nullable Void> finish() {
    checkNotFinished();
    if (sent < framing) {
      fail(wrongLength("only " + sent + " of"));
    }
    if (failure == null && framing == Head.CHUNKED) {
      writeLastChunk();
    }
    Promise<@Nullable Void> written = written();
    if (failure == null) {
      outcome.resolve(null);
      body.content.discard();
    }
    return written;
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
        send(piece, outlet::lend)
            .thenAccept(_ -> sendFrom(rest.position(rest.position() + piece.limit()))));
  }

  private void sendFrom(ByteSource source) {
    guard(
        source
            .read()
            .thenAccept(
                data ->
                    guard(data == null ? finish() : send(data).thenAccept(_ -> sendFrom(source)))));
  }

  private void guard(Promise<@Nullable Void> step) {
    step.recover(
        reason -> {
          fail(reason);
          return null;
        });
  }

  private void writeLastChunk() {
    try {
      Output last = new Output(ROOM_FOR_FRAMING).put("0").endLine();
      if (body.trailers != null) {
        body.trailers.get().fields.without(CONTENT_LENGTH).without(TRANSFER_ENCODING).writeTo(last);
      }
      outlet.write(last.endLine().take());
    } catch (RuntimeException fromTrailers) {
      fail(fromTrailers);
    }
  }

  private Promise<@Nullable Void> written() {
    Deferred<@Nullable Void> written = new Deferred<@Nullable Void>(loop);
    if (failure != null) {
      written.reject(failure);
    } else {
      outlet.whenWritten(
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

  private static ByteBuffer chunk(ByteBuffer data) {
    return new Output(data.remaining() + ROOM_FOR_FRAMING)
        .put(Integer.toHexString(data.remaining()))
        .endLine()
        .put(data)
        .endLine()
        .take();
  }
}
