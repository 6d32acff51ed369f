package dev.gyre.node.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.Pipe;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a pipe of a host's stream. A read of that may never return, so each has a virtual thread,
 * not one of the pool's, and the next begins only when the pipe has taken the last.
 */
public final class InputFeed {
  private static final int CHUNK_SIZE = 64 * 1024;

  private final EventLoop loop;
  private final InputStream source;
  private final Pipe writer;
  private @Nullable Thread reading;

  private InputFeed(EventLoop loop, InputStream source, Pipe writer) {
    this.loop = loop;
    this.source = source;
    this.writer = writer;
  }

  /** Closing the result interrupts a read in progress, and leaves {@code source} open. */
  public static Pipe open(EventLoop loop, InputStream source) {
    Pipe.Pair pair = Pipe.pair(loop);
    pair.writer().unref();
    InputFeed feed = new InputFeed(loop, source, pair.writer());
    pair.reader().onClose(feed::stop);
    feed.readNext();
    return pair.reader();
  }

  private void readNext() {
    reading = Thread.ofVirtual().name("gyre-stdin").start(this::read);
  }

  private void read() {
    byte[] chunk = new byte[CHUNK_SIZE];
    int count = readInto(chunk);
    LoopDoor.forHandles(loop).post(() -> pass(chunk, count));
  }

  /** A stream that fails has ended. */
  private int readInto(byte[] chunk) {
    try {
      return source.read(chunk);
    } catch (IOException _) {
      return -1;
    }
  }

  private void pass(byte[] chunk, int count) {
    if (writer.isClosed()) {
      return;
    }
    if (count < 0) {
      writer.end();
      return;
    }
    writer.write(
        ByteBuffer.wrap(chunk, 0, count),
        failure -> {
          if (failure == null && !writer.isClosed()) {
            readNext();
          }
        });
  }

  private void stop() {
    writer.close();
    if (reading != null) {
      reading.interrupt();
    }
  }
}
