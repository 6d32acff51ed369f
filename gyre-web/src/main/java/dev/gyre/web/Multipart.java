package dev.gyre.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.Headers;
import dev.gyre.http.Request;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an upload, one after another. None is stored: the client is held back while nothing
 * reads. A body past a limit is a 413, and a malformed one a 400.
 *
 * {@snippet :
 * Multipart parts = request.multipart().setMaxSize(1L << 30);
 * for (Part part; (part = parts.next().await()) != null; ) {
 *   Streams.pipe(request.loop(), part, sink).await();
 * }
 * }
 */
public final class Multipart {
  private static final int MOST_HEADER_BYTES = 8 * 1024;

  final EventLoop loop;
  private final Request request;
  private final String delimiter;

  /** What has arrived and is unused, a byte to a character. The first delimiter has no line end. */
  private String pending = "\r\n";

  private long maxSize = 32 * 1024 * 1024;
  private int maxParts = 100;
  private long size;
  private int parts;
  private @Nullable Part current;
  private boolean ended;
  private boolean busy;
  private @Nullable RuntimeException failure;

  Multipart(Request request) {
    this.request = request;
    loop = request.loop();
    String boundary =
        MediaTypes.parameter(request.headers().get("Content-Type").orElse(""), "boundary")
            .filter(given -> !given.isEmpty() && given.length() <= 70)
            .orElseThrow(
                () -> malformed("its Content-Type needs a boundary of 1 to 70 characters"));
    delimiter = "\r\n--" + boundary;
  }

  /** The most bytes in the whole body: 32 MiB. */
  public Multipart setMaxSize(long bytes) {
    maxSize = positive(bytes);
    return this;
  }

  /** The most parts: 100. */
  public Multipart setMaxParts(int count) {
    maxParts = (int) positive(count);
    return this;
  }

  /** The next part, or null after the last. What is left of the one before is skipped. */
  public Promise<@Nullable Part> next() {
    return this.<@Nullable Part>reading(this::awaitPart);
  }

  Promise<@Nullable ByteBuffer> read(Part part) {
    return this.<@Nullable ByteBuffer>reading(
        () -> {
          if (part != current) {
            throw new IllegalStateException("This part was closed, or skipped by next()");
          }
          String data = awaitData();
          return data.isEmpty() ? null : ByteBuffer.wrap(data.getBytes(ISO_8859_1));
        });
  }

  void close(Part part) {
    current = part == current ? null : current;
  }

  private <T extends @Nullable Object> Promise<T> reading(Supplier<T> step) {
    if (busy) {
      throw new IllegalStateException("The last read of this upload is still pending");
    }
    busy = true;
    return loop.<T>async(
        () -> {
          try {
            if (failure != null) {
              throw failure;
            }
            return step.get();
          } catch (WebException refused) {
            failure = refused;
            request.body().close();
            throw refused;
          } finally {
            busy = false;
          }
        });
  }

  private @Nullable Part awaitPart() {
    current = null;
    if (ended) {
      return null;
    }
    if (request.bodyLength().orElse(0) > maxSize) {
      throw tooLarge();
    }
    while (!awaitData().isEmpty()) {
      // Skipped.
    }
    while (pending.length() < delimiter.length() + 2) {
      awaitMore();
    }
    if (pending.startsWith("--", delimiter.length())) {
      ended = true;
      request.body().close();
      return null;
    }
    if (++parts > maxParts) {
      throw new WebException(413, "The upload has more than " + maxParts + " parts");
    }
    current = new Part(this, awaitHeaders());
    return current;
  }

  private Headers awaitHeaders() {
    int end;
    while ((end = pending.indexOf("\r\n\r\n", delimiter.length())) < 0
        && pending.length() <= MOST_HEADER_BYTES) {
      awaitMore();
    }
    if (end < 0 || end + 4 > MOST_HEADER_BYTES) {
      throw new WebException(413, "The headers of a part are larger than 8 KiB");
    }
    String[] lines = pending.substring(delimiter.length(), end).split("\r\n", -1);
    pending = pending.substring(end + 4);
    if (!lines[0].isBlank()) {
      throw malformed("text follows a boundary");
    }
    try {
      return Headers.of(
          Arrays.stream(lines).skip(1).flatMap(Multipart::nameAndValue).toArray(String[]::new));
    } catch (IllegalArgumentException unfit) {
      throw malformed("a part has a header that is not a name, a colon and a value");
    }
  }

  private static Stream<String> nameAndValue(String line) {
    int colon = line.indexOf(':');
    return Stream.of(line.substring(0, Math.max(colon, 0)), line.substring(colon + 1));
  }

  /** The next bytes before the delimiter, or none once that comes next. */
  private String awaitData() {
    while (true) {
      int found = pending.indexOf(delimiter);
      // Its start may be among the last bytes.
      int count = found >= 0 ? found : pending.length() - (delimiter.length() - 1);
      if (found >= 0 || count > 0) {
        String data = pending.substring(0, count);
        pending = pending.substring(count);
        return data;
      }
      awaitMore();
    }
  }

  private void awaitMore() {
    ByteBuffer more = request.body().read().await();
    if (more == null) {
      throw malformed("it ends before its last boundary");
    }
    size += more.remaining();
    if (size > maxSize) {
      throw tooLarge();
    }
    byte[] bytes = new byte[more.remaining()];
    more.get(bytes);
    pending += new String(bytes, ISO_8859_1);
  }

  private WebException tooLarge() {
    return new WebException(413, "The upload is larger than " + maxSize + " bytes");
  }

  static WebException malformed(String how) {
    return new WebException(400, "The upload is malformed: " + how);
  }

  private static long positive(long limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("A limit must be positive, not " + limit);
    }
    return limit;
  }
}
