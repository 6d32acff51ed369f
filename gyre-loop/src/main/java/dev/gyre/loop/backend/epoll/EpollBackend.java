package dev.gyre.loop.backend.epoll;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.linux.CFunction;
import dev.gyre.loop.backend.linux.Descriptor;
import dev.gyre.loop.backend.linux.LinuxBackend;
import dev.gyre.loop.backend.linux.LinuxSupport;
import dev.gyre.loop.backend.linux.NativeBuffer;
import dev.gyre.loop.backend.readiness.PolledChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Level-triggered epoll, with an eventfd for wake-ups. */
public class EpollBackend extends LinuxBackend {
  private static final CFunction EPOLL_CREATE = CFunction.returningInt("epoll_create1");
  private static final CFunction EPOLL_CTL = CFunction.returningInt("epoll_ctl");
  private static final CFunction EPOLL_WAIT = CFunction.returningInt("epoll_wait");
  private static final CFunction EVENTFD = CFunction.returningInt("eventfd");
  private static final CFunction EVENTFD_WRITE = CFunction.returningInt("eventfd_write");

  private static final int CTL_ADD = 1;
  private static final int CTL_DEL = 2;
  private static final int CTL_MOD = 3;
  private static final int EPOLLIN = 0x1;
  private static final int EPOLLOUT = 0x4;
  private static final int EPOLLET = 1 << 31;

  // struct epoll_event is packed on x86-64 alone.
  private static final int EVENT_SIZE = LinuxSupport.X86_64 ? 12 : 16;
  private static final int EVENT_DATA = LinuxSupport.X86_64 ? 4 : 8;

  private final NativeBuffer events = NativeBuffer.allocate(MAX_EVENTS_PER_POLL * EVENT_SIZE);
  private final NativeBuffer change = NativeBuffer.allocate(EVENT_SIZE);
  protected final int epoll;
  private final int eventfd;
  private @Nullable Descriptor[] watched = new Descriptor[64];

  public EpollBackend(int poolSize) {
    super(poolSize);
    epoll = (int) check(EPOLL_CREATE.call(CLOEXEC), "epoll_create1");
    eventfd = (int) EVENTFD.call(0, CLOEXEC | NONBLOCK);
    try {
      check(eventfd, "eventfd");
      // Edge-triggered, each write is reported once, so the counter never needs reading.
      control(CTL_ADD, eventfd, EPOLLIN | EPOLLET);
    } catch (SystemException failure) {
      closeDescriptors();
      throw failure;
    }
  }

  @Override
  public BackendKind kind() {
    return BackendKind.EPOLL;
  }

  @Override
  protected boolean waitForEvents(int millis) {
    return takeEvents(millis) >= 0;
  }

  /** Returns how many there were, or -1 if a signal cut the wait short. */
  protected final long takeEvents(int millis) {
    long count = EPOLL_WAIT.callOnce(epoll, events.address(), MAX_EVENTS_PER_POLL, millis, 0, 0);
    if (count == ErrorCode.EINTR.errno()) {
      return -1;
    }
    check(count, "epoll_wait");
    for (int at = 0; at < count * EVENT_SIZE; at += EVENT_SIZE) {
      int fd = events.bytes().getInt(at + EVENT_DATA);
      Descriptor descriptor = fd == eventfd ? null : watched[fd];
      if (descriptor != null) {
        descriptor.markReady(readiness(events.bytes().getInt(at)));
      }
    }
    return count;
  }

  @Override
  protected final void interruptWait() {
    check(EVENTFD_WRITE.call(eventfd, 1), "eventfd_write");
  }

  @Override
  protected void closePoller() {
    closeDescriptors();
  }

  /**
   * A descriptor that nothing waits for leaves the set. Hang-ups would be reported whatever its
   * mask, and closing it would not remove it while a child process holds a copy.
   */
  @Override
  protected final void watch(Descriptor descriptor, int from, int to) {
    int fd = descriptor.fd;
    if (fd >= watched.length) {
      watched = Arrays.copyOf(watched, Math.max(fd + 1, watched.length * 2));
    }
    watched[fd] = to == 0 ? null : descriptor;
    int mask =
        ((to & PolledChannel.READABLE) != 0 ? EPOLLIN : 0)
            | ((to & PolledChannel.WRITABLE) != 0 ? EPOLLOUT : 0);
    control(from == 0 ? CTL_ADD : to == 0 ? CTL_DEL : CTL_MOD, fd, mask);
  }

  private void closeDescriptors() {
    Descriptor.close(eventfd);
    Descriptor.close(epoll);
  }

  private void control(int action, int fd, int mask) {
    change.bytes().putInt(0, mask).putInt(EVENT_DATA, fd);
    check(EPOLL_CTL.call(epoll, action, fd, change.address()), "epoll_ctl");
  }

  private static int readiness(int mask) {
    return switch (mask) {
      case EPOLLIN -> PolledChannel.READABLE;
      case EPOLLOUT -> PolledChannel.WRITABLE;
      default -> PolledChannel.READABLE | PolledChannel.WRITABLE;
    };
  }
}
