package dev.gyre.loop.backend.linux;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.SocketChannel;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A Unix connection that passes descriptors, as SCM_RIGHTS messages. */
final class LinuxCourier extends LinuxStream implements Sharing.Courier {
  private static final CFunction SENDMSG = CFunction.returningLong("sendmsg");
  private static final CFunction RECVMSG = CFunction.returningLong("recvmsg");

  private static final int SOL_SOCKET = 1;
  private static final int SCM_RIGHTS = 1;
  private static final int MSG_CMSG_CLOEXEC = 0x40000000;

  // A struct msghdr, its one struct iovec, and a struct cmsghdr with one descriptor.
  private static final int IOV = 16;
  private static final int IOV_COUNT = 24;
  private static final int CONTROL = 32;
  private static final int CONTROL_LENGTH = 40;
  private static final int VECTOR = 56;
  private static final int VECTOR_LENGTH = 64;
  private static final int RIGHTS = 72;
  private static final int RIGHTS_LEVEL = 80;
  private static final int RIGHTS_TYPE = 84;
  private static final int RIGHTS_DESCRIPTOR = 88;

  /** Not padded, or the kernel would find room for a second descriptor. */
  private static final int RIGHTS_LENGTH = 20;

  /** More than these that nobody takes are closed as they come. */
  private static final int MOST_UNTAKEN = 64;

  private static final int NONE = -1;

  private final NativeBuffer message = NativeBuffer.allocate(RIGHTS_DESCRIPTOR + Long.BYTES);
  private final Queue<Integer> arrived = new ArrayDeque<>();
  private int enclosed = NONE;

  LinuxCourier(LinuxBackend backend, int fd) {
    super(backend, fd);
    LinuxPipe.makeNonBlocking(fd);
  }

  @Override
  public void enclose(SocketChannel socket) {
    if (enclosed != NONE) {
      throw new SystemException(ErrorCode.EBUSY, "write");
    }
    enclosed = InheritedStreams.duplicate(((Descriptor) socket).fd);
  }

  @Override
  public @Nullable SocketChannel takeEnclosed() {
    Integer taken = arrived.poll();
    if (taken == null) {
      return null;
    }
    try {
      return new LinuxSharing(backend).adopt(taken);
    } catch (SystemException notASocket) {
      close(taken);
      throw notASocket;
    }
  }

  @Override
  long send(long address, int length) {
    if (enclosed == NONE) {
      return super.send(address, length);
    }
    describe(address, length)
        .putLong(RIGHTS, RIGHTS_LENGTH)
        .putInt(RIGHTS_LEVEL, SOL_SOCKET)
        .putInt(RIGHTS_TYPE, SCM_RIGHTS)
        .putInt(RIGHTS_DESCRIPTOR, enclosed);
    long sent = SENDMSG.call(fd, message.address(), MSG_NOSIGNAL);
    if (sent > 0) {
      dropEnclosed();
    }
    return sent;
  }

  @Override
  protected long receive(NativeBuffer target) {
    ByteBuffer header = describe(target.address(), target.capacity()).putLong(RIGHTS, 0);
    long count = RECVMSG.call(fd, message.address(), MSG_CMSG_CLOEXEC);
    if (header.getLong(RIGHTS) == RIGHTS_LENGTH && header.getInt(RIGHTS_TYPE) == SCM_RIGHTS) {
      int descriptor = header.getInt(RIGHTS_DESCRIPTOR);
      if (arrived.size() < MOST_UNTAKEN) {
        arrived.add(descriptor);
      } else {
        close(descriptor);
      }
    }
    return count;
  }

  @Override
  protected void closeDescriptor() {
    dropEnclosed();
    arrived.forEach(Descriptor::close);
    arrived.clear();
    super.closeDescriptor();
  }

  private ByteBuffer describe(long address, int length) {
    return message
        .bytes()
        .putLong(IOV, message.address() + VECTOR)
        .putLong(IOV_COUNT, 1)
        .putLong(CONTROL, message.address() + RIGHTS)
        .putLong(CONTROL_LENGTH, RIGHTS_LENGTH)
        .putLong(VECTOR, address)
        .putLong(VECTOR_LENGTH, length);
  }

  private void dropEnclosed() {
    if (enclosed != NONE) {
      close(enclosed);
      enclosed = NONE;
    }
  }
}
