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

/** Where the bytes of a {@link Body} come from. */
sealed interface Content {
  long UNKNOWN_LENGTH = -1;

  default long length() {
    return UNKNOWN_LENGTH;
  }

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
  }

  record Streamed(ByteSource source, long length) implements Content {
    @Override
    public void discard() {
      source.close();
    }
  }

  record Written(Consumer<? super ByteSink> writer) implements Content {}

  /** It is opened before the head is written, which needs its length. */
  record File(Path path) implements Content {
    Promise<Content> open(EventLoop loop) {
      return loop.files().open(path).thenCompose(file -> measure(loop, file));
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
          ? new Streamed(file.asSource(0, status.size()), status.size())
          : new Streamed(file.asSource(), UNKNOWN_LENGTH);
    }
  }
}
