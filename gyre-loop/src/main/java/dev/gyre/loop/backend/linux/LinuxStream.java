package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.FileSender;
import dev.gyre.loop.backend.Guarded;
import dev.gyre.loop.backend.StreamChannel;
import java.lang.foreign.Arena;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A connected socket. A subclass can put a pipe or terminal behind the same operations. */
public class LinuxStream extends LinuxSocket implements StreamChannel {
  // Cheaper than read and write, which pass through the file layer and its checks first.
  private static final CFunction RECV = CFunction.returningLong("recv");
  private static final CFunction SEND = CFunction.returningLong("send");
  private static final CFunction SENDFILE = CFunction.returningLong("sendfile");
  private static final CFunction SHUTDOWN = CFunction.returningInt("shutdown");
  private static final int SHUT_WR = 1;

  /**
   * Each call says so, because a socket that is shared with a child may have been made blocking.
   */
  private static final int MSG_DONTWAIT = 0x40;

  private static final int MSG_MORE = 0x8000;

  /** A flag for the next send alone. */
  private int more;

  /** Set once pool threads may use the descriptor, whose number must outlast their calls. */
  private @Nullable Guarded<Integer> shared;

  protected LinuxStream(LinuxBackend backend, int fd) {
    super(backend, fd);
  }

  /** Returns the count or the negated errno. */
  protected long receive(NativeBuffer target) {
    return receiveFromSocket(target);
  }

  /** Returns the count or the negated errno. */
  long send(long address, int length) {
    return sendToSocket(address, length);
  }

  protected final long receiveFromSocket(NativeBuffer target) {
    return RECV.call(fd, target.address(), target.capacity(), MSG_DONTWAIT);
  }

  final long sendToSocket(long address, int length) {
    int flags = MSG_DONTWAIT | MSG_NOSIGNAL | more;
    more = 0;
    return SEND.call(fd, address, length, flags);
  }

  @Override
  public final void expectFile() {
    more = MSG_MORE;
  }

  @Override
  public final int tryWrite(ByteBuffer data) {
    NativeBuffer staging = backend.writeBuffer;
    int written = 0;
    while (written < data.remaining()) {
      int length = Math.min(data.remaining() - written, staging.capacity());
      staging.bytes().put(0, data, data.position() + written, length);
      long sent = send(staging.address(), length);
      if (sent == Errno.EAGAIN) {
        break;
      }
      written += (int) check(sent, "write");
      if (sent < length) {
        break;
      }
    }
    return written;
  }

  @Override
  public @Nullable FileSender fileSender() {
    if (shared == null) {
      shared = new Guarded<>(fd, _ -> close(fd));
    }
    Guarded<Integer> socket = shared;
    return (file, position, count) -> {
      try (Arena arena = Arena.ofConfined()) {
        long offset = arena.allocateFrom(JAVA_LONG, position).address();
        long sent = socket.call("sendfile", to -> SENDFILE.call(to, file, offset, count));
        return Math.max(0, sent);
      } catch (SystemException closed) {
        return 0;
      }
    };
  }

  @Override
  protected void closeDescriptor() {
    if (shared == null) {
      super.closeDescriptor();
    } else {
      shared.close();
    }
  }

  @Override
  public void shutdownOutput() {
    check(SHUTDOWN.call(fd, SHUT_WR), "shutdown");
  }

  @Override
  public final SocketAddress remoteAddress() {
    return backend.addresses.remoteOf(fd);
  }

  @Override
  protected final boolean attempt(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Read read) {
      return read(read);
    }
    if (operation instanceof ChannelOperation.Write write) {
      write.data.position(write.data.position() + tryWrite(write.data));
      return !write.data.hasRemaining();
    }
    check(-backend.settings.takeError(fd), "connect");
    return true;
  }

  private boolean read(ChannelOperation.Read read) {
    long count = receive(backend.readBuffer);
    if (count == Errno.EAGAIN) {
      return false;
    }
    read.data = check(count, "read") == 0 ? null : backend.received((int) count);
    return true;
  }
}
