package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileSender;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.ByteSink;
import dev.gyre.loop.io.ByteSource;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An open file. Its calls run on the pool in the order they were made, so writes need not be
 * awaited to land in order, nor before {@link #close}. They cannot be cancelled; while 65,536 are
 * unfinished, more fail with EAGAIN. Leave a buffer alone until its promise settles.
 */
public final class AsyncFile {
  private final EventLoop loop;
  private final SyncFile file;
  private final CallQueue queue;

  AsyncFile(EventLoop loop, SyncFile file) {
    this.loop = loop;
    this.file = file;
    queue = new CallQueue(loop, file.name);
  }

  /** The path that it was opened by. */
  public Path path() {
    return file.path();
  }

  /** The same open file with blocking calls, which do not wait for the ones made here. */
  public SyncFile sync() {
    return file;
  }

  /** Reads at the file's position and advances it. Gives the count, or -1 at the end. */
  public Promise<Integer> read(ByteBuffer into) {
    return queue.call("read", () -> file.read(into));
  }

  /** As {@link #read(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public Promise<Integer> read(ByteBuffer into, long position) {
    return queue.call("read", () -> file.read(into, position));
  }

  /** Writes all that remains in {@code bytes} at the file's position, and advances that. */
  public Promise<@Nullable Void> write(ByteBuffer bytes) {
    return queue.run("write", () -> file.write(bytes));
  }

  /** As {@link #write(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public Promise<@Nullable Void> write(ByteBuffer bytes, long position) {
    return queue.run("write", () -> file.write(bytes, position));
  }

  /** Settles once what was written has reached the device. */
  public Promise<@Nullable Void> fsync() {
    return queue.run("fsync", file::fsync);
  }

  /** As {@link #fsync}, leaving out attributes that reading the data does not need. */
  public Promise<@Nullable Void> fdatasync() {
    return queue.run("fdatasync", () -> file.fdatasync());
  }

  /** Cuts the file short, or extends it with zeros. Its position stays. */
  public Promise<@Nullable Void> truncate(long length) {
    return queue.run("ftruncate", () -> file.truncate(length));
  }

  /** As {@link SyncFiles#chmod}. */
  public Promise<@Nullable Void> chmod(int permissions) {
    return queue.run("fchmod", () -> file.chmod(permissions));
  }

  /** As {@link SyncFiles#chown}. */
  public Promise<@Nullable Void> chown(long userId, long groupId) {
    return queue.run("fchown", () -> file.chown(userId, groupId));
  }

  /** As {@link SyncFiles#utimes}. */
  public Promise<@Nullable Void> utimes(@Nullable Instant accessed, @Nullable Instant modified) {
    return queue.run("futime", () -> file.utimes(accessed, modified));
  }

  /**
   * See {@link SyncFile#transferTo}. It takes its turn among the calls of this file, not among
   * those of {@code target}.
   */
  public Promise<Long> transferTo(AsyncFile target, long position, long count) {
    return queue.call("sendfile", () -> file.transferTo(target.file, position, count));
  }

  /**
   * Has the system send up to {@code count} bytes from {@code position} to a connection, by {@code
   * sendfile}. It sends only what fits now, and gives how much that was. Write nothing else to the
   * connection meanwhile. If it gives 0, read and write the next bytes: that waits for room, finds
   * any error, and also works over TLS and in a simulation, where this always gives 0.
   *
   * <p>These are the last bytes that are wanted of this file: once it has sent all {@code count} it
   * closes the file, which saves {@link #close} a turn on the pool.
   */
  public Promise<Long> trySendLastTo(StreamHandle target, long position, long count) {
    Arguments.notNegative(position, "A position");
    Arguments.notNegative(count, "A count");
    if (target.loop() != loop) {
      throw new IllegalArgumentException("The connection belongs to another event loop");
    }
    FileSender sender =
        target.isClosed() || target.bufferedBytes() > 0
            ? null
            : LoopDoor.channelOf(target, StreamChannel.class).fileSender();
    if (sender == null) {
      return Promise.resolve(loop, 0L);
    }
    return queue.call(
        "sendfile",
        () -> {
          long sent = file.sendBy(sender, position, count);
          if (sent == count) {
            file.close();
            queue.closedByCall();
          }
          return sent;
        });
  }

  /**
   * The rest of the file as a stream, read only on demand. It closes the file at the end, on a
   * failure, and when it is closed itself. Cancelling a read loses no bytes.
   */
  public ByteSource asSource() {
    return new FileSource(loop, file, queue, FileCalls.CURRENT_POSITION, Long.MAX_VALUE);
  }

  /** As {@link #asSource()}, for at most {@code length} bytes from {@code position}. */
  public ByteSource asSource(long position, long length) {
    return new FileSource(
        loop,
        file,
        queue,
        Arguments.notNegative(position, "A position"),
        Arguments.notNegative(length, "A length"));
  }

  /**
   * A stream that writes at the file's position, and closes the file when it is finished or closed,
   * or a write fails. A send that would leave more than 64 MiB waiting behind another fails with
   * ENOBUFS. After any failure, later sends and {@code finish} fail too.
   */
  public ByteSink asSink() {
    return new FileSink(loop, file, queue);
  }

  public Promise<FileStatus> stat() {
    return queue.call("fstat", file::stat);
  }

  /** Closes after the earlier calls; later ones fail with EBADF. Repeating it is harmless. */
  public Promise<@Nullable Void> close() {
    return queue.closeOnce(file::close);
  }

  @Override
  public String toString() {
    return "AsyncFile[" + file.name.text() + "]";
  }
}
