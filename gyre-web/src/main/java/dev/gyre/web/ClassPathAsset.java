package dev.gyre.web;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.Body;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.jar.JarEntry;
import org.jspecify.annotations.Nullable;

/** A static file in a jar. It is unpacked on the pool, as fast as the client takes it. */
record ClassPathAsset(EventLoop loop, URL url, JarEntry entry) implements Asset {
  private static final int PIECE = 64 * 1024;

  /** Each step is a pool job. The lock lets a close wait for a read that is running. */
  private final class Unpacking implements ByteSource {
    private final long position;
    private long left;
    private @Nullable InputStream input;
    private boolean closed;

    Unpacking(long position, long length) {
      this.position = position;
      left = length;
    }

    @Override
    public Promise<@Nullable ByteBuffer> read() {
      return loop.<@Nullable ByteBuffer>queueWork(this::readPiece);
    }

    @Override
    public synchronized void close() {
      closed = true;
      try {
        if (input != null) {
          input.close();
        }
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    private synchronized @Nullable ByteBuffer readPiece() throws IOException {
      if (closed) {
        throw new CancellationException("The file was closed");
      }
      if (input == null) {
        input = url.openStream();
        input.skipNBytes(position);
      }
      byte[] piece = input.readNBytes((int) Math.min(left, PIECE));
      left -= piece.length;
      return piece.length == 0 ? null : ByteBuffer.wrap(piece);
    }
  }

  /** It blocks. */
  static Found find(
      EventLoop loop, AsyncFiles files, ClassLoader loader, String folder, List<String> names)
      throws IOException, URISyntaxException {
    URL url = loader.getResource(folder + "/" + String.join("/", names));
    if (url == null) {
      return Other.NOTHING;
    }
    if (url.getProtocol().equals("file")) {
      Path root = Path.of(url.toURI());
      for (int up = 0; up < names.size(); up++) {
        root = requireNonNull(root.getParent());
      }
      return DiskAsset.find(files, root, names);
    }
    if (!(url.openConnection() instanceof JarURLConnection jar)) {
      throw new UnsupportedOperationException("Static files must be in a folder or a jar: " + url);
    }
    JarEntry entry = jar.getJarEntry();
    return entry.isDirectory() ? Other.FOLDER : new ClassPathAsset(loop, url, entry);
  }

  @Override
  public long size() {
    return entry.getSize();
  }

  /** Reproducible builds give every version of an entry the same time. */
  @Override
  public Optional<Instant> modified() {
    return Optional.empty();
  }

  @Override
  public String version() {
    return Long.toHexString(size()) + "-" + Long.toHexString(entry.getCrc());
  }

  @Override
  public Body part(long position, long length) {
    return Body.stream(new Unpacking(position, length), length);
  }

  @Override
  public void discard() {}
}
