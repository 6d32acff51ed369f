package dev.gyre.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

  private static Body owning(byte[] bytes) {
    return new Body(new Content.Fixed(bytes), null);
  }
}
