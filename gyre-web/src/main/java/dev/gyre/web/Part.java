package dev.gyre.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.Headers;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field or a file of an upload, and the stream of its bytes. Read it before the next part. */
public final class Part implements ByteSource {
  private static final int USUAL_LIMIT = 1024 * 1024;

  private final Multipart upload;
  private final Headers headers;
  private final String name;

  Part(Multipart upload, Headers headers) {
    this.upload = upload;
    this.headers = headers;
    name = disposition("name").orElseThrow(() -> Multipart.malformed("a part has no name"));
  }

  public String name() {
    return name;
  }

  /**
   * The name that the client gave its file, without any folder. It is empty for a plain field, and
   * if the name could only be a folder's. It may still be any other name, so do not overwrite by
   * it.
   */
  public Optional<String> filename() {
    return disposition("filename")
        .map(path -> path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1))
        .filter(file -> !file.matches("\\.{0,2}"));
  }

  public Headers headers() {
    return headers;
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    return upload.read(this);
  }

  /** All of it. More than {@code limit} bytes are a 413. */
  public Promise<byte[]> bytes(int limit) {
    return upload.loop.async(
        () -> {
          ByteArrayOutputStream all = new ByteArrayOutputStream();
          for (ByteBuffer piece; (piece = read().await()) != null; ) {
            if (piece.remaining() > limit - all.size()) {
              throw new WebException(
                  413, "The part \"" + name + "\" is larger than " + limit + " bytes");
            }
            Channels.newChannel(all).write(piece);
          }
          return all.toByteArray();
        });
  }

  /** Up to 1 MiB, as UTF-8. */
  public Promise<String> text() {
    return bytes(USUAL_LIMIT).then(bytes -> new String(bytes, UTF_8));
  }

  /** The rest of it is skipped when the next part is asked for. */
  @Override
  public void close() {
    upload.close(this);
  }

  /** Browsers send UTF-8, with a quote as %22. */
  private Optional<String> disposition(String parameter) {
    return MediaTypes.parameter(headers.get("Content-Disposition").orElse(""), parameter)
        .map(value -> new String(value.getBytes(ISO_8859_1), UTF_8).replace("%22", "\""));
  }
}
