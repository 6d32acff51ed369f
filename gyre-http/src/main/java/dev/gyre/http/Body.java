package dev.gyre.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.fs.AsyncFile;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What to send after a head. One whose length is unknown is chunked. A body made from a source can
 * be sent once; the others any number of times, from any loop.
 */
public final class Body {
  private static final Body EMPTY = owning(new byte[0]);

  final Content content;
  final @Nullable Supplier<Headers> trailers;

  Body(Content content, @Nullable Supplier<Headers> trailers) {
    this.content = content;
    this.trailers = trailers;
  }

  public static Body empty() {
    return EMPTY;
  }

  /** The text as UTF-8. */
  public static Body of(String text) {
    return owning(text.getBytes(UTF_8));
  }

  /** A copy of the bytes. */
  public static Body of(byte[] bytes) {
    return owning(bytes.clone());
  }

  /** The file, opened each time it is sent, and read on the pool as fast as the peer takes it. */
  public static Body file(Path path) {
    return new Body(new Content.File(requireNonNull(path)), null);
  }

  /** That part of an open file. It can be sent once, and the file is always closed. */
  public static Body file(AsyncFile file, long position, long length) {
    if (position < 0 || length < 0) {
      throw new IllegalArgumentException("A position and a length cannot be negative");
    }
    return new Body(new Content.FilePart(requireNonNull(file), position, length), null);
  }

  /** All that {@code source} gives, read as fast as the peer takes it. It is always closed. */
  public static Body stream(ByteSource source) {
    return new Body(new Content.Streamed(requireNonNull(source), Content.UNKNOWN_LENGTH), null);
  }

  /** As {@link #stream(ByteSource)}. If the source gives more or less, the connection is closed. */
  public static Body stream(ByteSource source, long length) {
    if (length < 0) {
      throw new IllegalArgumentException("A length cannot be negative: " + length);
    }
    return new Body(new Content.Streamed(requireNonNull(source), length), null);
  }

  /**
   * What {@code writer} sends to the sink that it is given after the head, now or later: for event
   * streams. {@code finish} ends the body; {@code close} before that cuts it short. Wait for each
   * {@code send}, and handle its rejection, which says that the peer has gone.
   */
  public static Body writtenBy(Consumer<? super ByteSink> writer) {
    return new Body(new Content.Written(requireNonNull(writer)), null);
  }

  /** This body, chunked, and then the fields that {@code trailers} gives at its end. */
  public Body withTrailers(Supplier<Headers> trailers) {
    return new Body(content, requireNonNull(trailers));
  }

  /** How many bytes it has, if that is known before it is sent. */
  public OptionalLong length() {
    return content.length() < 0 ? OptionalLong.empty() : OptionalLong.of(content.length());
  }

  /** A read-only view of its bytes, if they are all in memory and no trailers follow them. */
  public Optional<ByteBuffer> inMemory() {
    return content instanceof Content.Fixed fixed && trailers == null
        ? Optional.of(ByteBuffer.wrap(fixed.bytes).asReadOnlyBuffer())
        : Optional.empty();
  }

  /** Its bytes as a stream, however it was made. This counts as sending it. */
  public ByteSource read(EventLoop loop) {
    return content.source(loop);
  }

  /**
   * What {@code change} makes of this body's bytes, and then its trailers. The change is applied
   * when the body is sent. Closing the source that it returns must close the one it was given.
   */
  public Body transformed(UnaryOperator<ByteSource> change) {
    return new Body(new Content.Transformed(content, requireNonNull(change)), trailers);
  }

  private static Body owning(byte[] bytes) {
    return new Body(new Content.Fixed(bytes), null);
  }
}
