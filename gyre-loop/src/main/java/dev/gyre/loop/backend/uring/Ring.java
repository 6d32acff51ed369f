package dev.gyre.loop.backend.uring;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.linux.CFunction;
import dev.gyre.loop.backend.linux.Descriptor;
import dev.gyre.loop.backend.linux.Errno;
import dev.gyre.loop.backend.linux.NativeBuffer;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An io_uring, as in {@code linux/io_uring.h}, whose numbers are the same on x86-64 and aarch64. It
 * belongs to the thread that first claims it, and the kernel works on its requests only while that
 * thread is in {@link #enter}. So the queues need no fences, and no request outlives {@link
 * #close}.
 */
final class Ring {
  /** The tag of completions that nobody wants. */
  static final long UNWANTED = -1;

  // Flags of a completion.
  static final int HAS_BUFFER = 1;
  static final int MORE_TO_COME = 2;
  static final int BUFFER_SHIFT = 16;

  private static final int REQUESTS = 256;

  /** The kernel sizes the table in which it finds requests to cancel by this, up to this. */
  private static final int COMPLETIONS = 8192;

  // libc has no wrappers.
  private static final CFunction SYSCALL = CFunction.returningLong("syscall");
  private static final int SETUP = 425;
  private static final int ENTER = 426;
  private static final int REGISTER = 427;

  /** CQSIZE, R_DISABLED, SUBMIT_ALL, TASKRUN_FLAG, SINGLE_ISSUER and DEFER_TASKRUN (Linux 6.1). */
  private static final int SETUP_FLAGS = 1 << 3 | 1 << 6 | 1 << 7 | 1 << 9 | 1 << 12 | 1 << 13;

  private static final long OFFSET_OF_REQUESTS = 0x1000_0000;
  private static final int ENTER_GETEVENTS = 1;
  private static final int ENTER_EXT_ARG = 8;
  private static final int REGISTER_ENABLE_RINGS = 12;
  private static final int REGISTER_PBUF_RING = 22;
  private static final int ETIME = -62;

  /** CQ_OVERFLOW and TASKRUN. */
  private static final int KERNEL_HAS_WORK = 2 | 4;

  private static final int OP_POLL_ADD = 6;
  private static final int OP_ASYNC_CANCEL = 14;
  private static final int OP_RECV = 27;
  private static final int POLLIN = 1;
  private static final int BUFFER_SELECT = 1 << 5;
  private static final int SKIP_SUCCESS = 1 << 6;

  /** POLL_FIRST, so that no buffer is needed until there is data, and MULTISHOT. */
  private static final short RECV_FLAGS = 1 | 2;

  // struct io_uring_params
  private static final int PARAMS_SIZE = 120;
  private static final int PARAM_CQ_ENTRIES = 4;
  private static final int PARAM_FLAGS = 8;
  private static final int PARAM_SQ_HEAD = 40;
  private static final int PARAM_SQ_TAIL = 44;
  private static final int PARAM_SQ_FLAGS = 56;
  private static final int PARAM_SQ_ARRAY = 64;
  private static final int PARAM_CQ_HEAD = 80;
  private static final int PARAM_CQ_TAIL = 84;
  private static final int PARAM_CQES = 100;

  // struct io_uring_sqe
  private static final int SQE_SIZE = 64;
  private static final int SQE_FLAGS = 1;
  private static final int SQE_IOPRIO = 2;
  private static final int SQE_FD = 4;
  private static final int SQE_ADDR = 16;
  private static final int SQE_POLL_EVENTS = 28;
  private static final int SQE_USER_DATA = 32;

  // struct io_uring_cqe
  private static final int CQE_SIZE = 16;
  private static final int CQE_RESULT = 8;
  private static final int CQE_FLAGS = 12;

  // struct io_uring_getevents_arg, and after it the timespec that it points to
  private static final int WAIT_SIZE = 24;
  private static final int WAIT_TIMESPEC = 16;

  private static final int BUF_REG_SIZE = 40;

  /** Takes one completion. */
  interface Completions {
    void completed(long tag, int result, int flags);
  }

  private final NativeBuffer wait = NativeBuffer.allocate(WAIT_SIZE + 2 * Long.BYTES);
  private final List<Mapping> mappings = new ArrayList<>();
  private final int fd;
  private final ByteBuffer queues;
  private final ByteBuffer requests;

  // Places in queues.
  private final int sqHead;
  private final int sqTail;
  private final int sqFlags;
  private final int cqHead;
  private final int cqTail;
  private final int cqes;

  private @Nullable Thread owner;
  private boolean disowned;

  /** Receives take their memory from {@code buffers}. */
  Ring(ReceiveBuffers buffers) {
    NativeBuffer struct = NativeBuffer.allocate(PARAMS_SIZE);
    ByteBuffer params = struct.bytes();
    params.putInt(PARAM_CQ_ENTRIES, COMPLETIONS).putInt(PARAM_FLAGS, SETUP_FLAGS);
    fd = (int) check(SYSCALL.call(SETUP, REQUESTS, struct.address()), "io_uring_setup");
    sqHead = params.getInt(PARAM_SQ_HEAD);
    sqTail = params.getInt(PARAM_SQ_TAIL);
    sqFlags = params.getInt(PARAM_SQ_FLAGS);
    cqHead = params.getInt(PARAM_CQ_HEAD);
    cqTail = params.getInt(PARAM_CQ_TAIL);
    cqes = params.getInt(PARAM_CQES);
    int order = params.getInt(PARAM_SQ_ARRAY);
    try {
      queues = map(0, Math.max(order + REQUESTS * Integer.BYTES, cqes + COMPLETIONS * CQE_SIZE));
      requests = map(OFFSET_OF_REQUESTS, REQUESTS * SQE_SIZE);
      params.put(0, new byte[BUF_REG_SIZE]).putLong(0, buffers.queueAddress());
      params.putInt(Long.BYTES, ReceiveBuffers.COUNT);
      check(
          SYSCALL.call(REGISTER, fd, REGISTER_PBUF_RING, struct.address(), 1, 0),
          "io_uring_register");
    } catch (SystemException failure) {
      release(fd, mappings);
      throw failure;
    } finally {
      Reference.reachabilityFence(struct);
    }
    for (int slot = 0; slot < REQUESTS; slot++) {
      queues.putInt(order + slot * Integer.BYTES, slot);
    }
    wait.bytes().putLong(WAIT_TIMESPEC, wait.address() + WAIT_SIZE);
  }

  /** Makes it the calling thread's, unless it is another's. Returns {@link #isMine}. */
  boolean claim() {
    if (owner == null) {
      owner = Thread.currentThread();
      disowned = SYSCALL.call(REGISTER, fd, REGISTER_ENABLE_RINGS, 0, 0, 0) < 0;
    }
    return isMine();
  }

  /** Whether the calling thread can use it. */
  boolean isMine() {
    return owner == Thread.currentThread() && !disowned;
  }

  /** Completes for all that arrives, until it fails, the stream ends or it is cancelled. */
  void receive(int socket, long tag) {
    int at = request(OP_RECV, socket, tag);
    requests.put(at + SQE_FLAGS, (byte) BUFFER_SELECT).putShort(at + SQE_IOPRIO, RECV_FLAGS);
  }

  /** Completes once. */
  void awaitReadable(int descriptor, long tag) {
    requests.putInt(request(OP_POLL_ADD, descriptor, tag) + SQE_POLL_EVENTS, POLLIN);
  }

  /** Completes once, on an error or the peer's end: a poll reports those whatever it asks for. */
  void awaitHangUp(int socket, long tag) {
    request(OP_POLL_ADD, socket, tag);
  }

  void cancel(long tag) {
    int at = request(OP_ASYNC_CANCEL, -1, UNWANTED);
    requests.put(at + SQE_FLAGS, (byte) SKIP_SUCCESS).putLong(at + SQE_ADDR, tag);
  }

  /**
   * Submits the requests and lets the kernel complete what it can. If there is no wait and nothing
   * to do, this costs no system call. It may return early.
   *
   * @param millis how long to wait for a completion: 0 not at all, -1 for ever
   */
  void enter(int millis) {
    // Other cores raise the flags.
    VarHandle.acquireFence();
    boolean idle = unsubmitted() == 0 && (queues.getInt(sqFlags) & KERNEL_HAS_WORK) == 0;
    if (disowned || (idle && millis == 0)) {
      return;
    }
    boolean timed = millis > 0;
    if (timed) {
      wait.bytes().putLong(WAIT_SIZE, millis / 1000);
      wait.bytes().putLong(WAIT_SIZE + Long.BYTES, millis % 1000 * 1_000_000L);
    }
    long result =
        SYSCALL.callWithSeven(
            ENTER,
            fd,
            unsubmitted(),
            millis == 0 ? 0 : 1,
            timed ? ENTER_GETEVENTS | ENTER_EXT_ARG : ENTER_GETEVENTS,
            timed ? wait.address() : 0,
            timed ? WAIT_SIZE : 0);
    if (result == ErrorCode.EEXIST.errno()) {
      // The owner is a virtual thread, and has moved to another carrier.
      disowned = true;
    } else if (result < 0 && !isPassing(result)) {
      check(result, "io_uring_enter");
    }
  }

  /** Passes on those that the last {@link #enter} left. Any thread may. */
  void takeCompleted(Completions receiver) {
    int tail = queues.getInt(cqTail);
    for (int head = queues.getInt(cqHead); head != tail; head++) {
      int at = cqes + (head & (COMPLETIONS - 1)) * CQE_SIZE;
      receiver.completed(
          queues.getLong(at), queues.getInt(at + CQE_RESULT), queues.getInt(at + CQE_FLAGS));
    }
    queues.putInt(cqHead, tail);
  }

  void close() {
    release(fd, mappings);
  }

  /** io_uring_enter(2): after EAGAIN and EBUSY, take what has completed and try again. */
  private static boolean isPassing(long errno) {
    return errno == ETIME
        || errno == ErrorCode.EINTR.errno()
        || errno == ErrorCode.EBUSY.errno()
        || errno == Errno.EAGAIN;
  }

  private int unsubmitted() {
    return queues.getInt(sqTail) - queues.getInt(sqHead);
  }

  /** Returns where the new request lies. */
  private int request(int operation, int descriptor, long tag) {
    while (unsubmitted() == REQUESTS && !disowned) {
      enter(0);
    }
    int tail = queues.getInt(sqTail);
    queues.putInt(sqTail, tail + 1);
    int at = (tail & (REQUESTS - 1)) * SQE_SIZE;
    for (int offset = 0; offset < SQE_SIZE; offset += Long.BYTES) {
      requests.putLong(at + offset, 0);
    }
    requests.put(at, (byte) operation).putInt(at + SQE_FD, descriptor);
    requests.putLong(at + SQE_USER_DATA, tag);
    return at;
  }

  private ByteBuffer map(long offset, int size) {
    mappings.add(Mapping.of(fd, offset, size));
    return mappings.getLast().bytes();
  }

  private static void release(int fd, List<Mapping> mappings) {
    mappings.forEach(Mapping::unmap);
    Descriptor.close(fd);
  }
}
