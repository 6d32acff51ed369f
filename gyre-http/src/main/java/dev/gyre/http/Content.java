package dev.gyre.http;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.fs.AsyncFile;
import dev.gyre.loop.fs.FileStatus;
import dev.gyre.loop.fs.FileType;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Where the bytes of a {@link Body} come from. */
sealed interface Content {
  long UNKNOWN_LENGTH = -1;

  default long length() {
    return UNKNOWN_LENGTH;
  }

  /** Starts to read it. Closing the source frees it. */
  ByteSource source(EventLoop loop);

  /** Frees a content that will not be sent. */
  default void discard() {}

  /** In memory, and never changed. */
  final class Fixed implements Content {
    final byte[] bytes;

    Fixed(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public long length() {
      return bytes.length;
    }

    @Override
    public ByteSource source(EventLoop loop) {
      return new ArraySource(loop, bytes);
    }
  }

  record Streamed(ByteSource source, long length) implements Content {
    @Override
    public ByteSource source(EventLoop loop) {
      return source;
    }

    @Override
    public void discard() {
      source.close();
    }
  }

  record Written(Consumer<? super ByteSink> writer) implements Content {
    @Override
    public ByteSource source(EventLoop loop) {
      return WrittenSource.of(loop, writer);
    }
  }

  /** The change is applied only when it is sent, so an answer to HEAD starts nothing. */
  record Transformed(Content original, UnaryOperator<ByteSource> change) implements Content {
    @Override
    public ByteSource source(EventLoop loop) {
      ByteSource source = original.source(loop);
      try {
        return change.apply(source);
      } catch (RuntimeException | Error thrown) {
        source.close();
        throw thrown;
      }
    }

    @Override
    public void discard() {
      original.discard();
    }
  }

  record FilePart(AsyncFile file, long position, long length) implements Content {
    @Override
    public ByteSource source(EventLoop loop) {
      return file.asSource(position, length);
    }

    @Override
    public void discard() {
      var _ = file.close();
    }
  }

  /** It is opened before the head is written, which needs its length. */
  record File(Path path) implements Content {
    Promise<Content> open(EventLoop loop) {
      return loop.files().open(path).thenCompose(file -> measure(loop, file));
    }

    @Override
    public ByteSource source(EventLoop loop) {
      return new PromisedSource(loop, () -> open(loop).then(opened -> opened.source(loop)));
    }

    private Promise<Content> measure(EventLoop loop, AsyncFile file) {
      return file.stat()
          .then(status -> stream(file, status))
          .recoverWith(reason -> file.close().thenCompose(_ -> Promise.reject(loop, reason)));
    }

    private Content stream(AsyncFile file, FileStatus status) {
      if (status.type() == FileType.DIRECTORY) {
        throw new SystemException(ErrorCode.EISDIR, "read").withPath(path.toString());
      }
      // Devices have no size, and files that the kernel makes up claim to be empty.
      return status.type() == FileType.REGULAR && status.size() > 0
          ? new FilePart(file, 0, status.size())
          : new Streamed(file.asSource(), UNKNOWN_LENGTH);
    }
  }
}
