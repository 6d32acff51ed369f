package dev.gyre.node.remote;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Byte arrays over a socket, each after its length. Any thread may send; one receives. The channel
 * does not block, since a blocking one is closed when a thread that uses it is interrupted.
 */
final class Frames implements Closeable {
  private static final int CHUNK = 64 << 10;

  private final SocketChannel channel;
  private final Selector readable = Selector.open();
  private final Selector writable = Selector.open();
  private final ReentrantLock sending = new ReentrantLock();
  private final ByteBuffer in = ByteBuffer.allocateDirect(CHUNK).flip();
  private final ByteBuffer out = ByteBuffer.allocateDirect(CHUNK);

  Frames(SocketChannel channel) throws IOException {
    this.channel = channel;
    channel.configureBlocking(false);
    channel.register(readable, SelectionKey.OP_READ);
    channel.register(writable, SelectionKey.OP_WRITE);
  }

  /** Waits while the socket is full. */
  void send(ByteBuffer frame) throws IOException {
    sending.lock();
    try {
      out.clear().putInt(frame.remaining());
      do {
        int count = Math.min(out.remaining(), frame.remaining());
        out.put(frame.slice(frame.position(), count)).flip();
        frame.position(frame.position() + count);
        while (channel.write(out) == 0 || out.hasRemaining()) {
          await(writable);
        }
        out.clear();
      } while (frame.hasRemaining());
    } finally {
      sending.unlock();
    }
  }

  /** Throws EOFException when the other end has closed. */
  ByteBuffer receive() throws IOException {
    while (in.remaining() < Integer.BYTES) {
      fill();
    }
    byte[] frame = new byte[in.getInt()];
    for (int at = 0; at < frame.length; ) {
      if (!in.hasRemaining()) {
        fill();
      }
      int count = Math.min(in.remaining(), frame.length - at);
      in.get(frame, at, count);
      at += count;
    }
    return ByteBuffer.wrap(frame);
  }

  @Override
  public void close() throws IOException {
    try (readable;
        writable) {
      channel.close();
    }
  }

  private void fill() throws IOException {
    in.compact();
    int count;
    while ((count = channel.read(in)) == 0) {
      await(readable);
    }
    in.flip();
    if (count < 0) {
      throw new EOFException();
    }
  }

  private static void await(Selector selector) throws IOException {
    boolean wasInterrupted = Thread.interrupted();
    try {
      selector.select(_ -> {});
    } catch (ClosedSelectorException _) {
      throw new ClosedChannelException();
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
