package dev.gyre.loop.backend.linux;

import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Where a downcall leaves errno, before the JVM's own calls can overwrite it. */
public final class Errno {
  public static final int EAGAIN = -11;
  static final int EINPROGRESS = -115;

  private static final MemoryLayout LAYOUT = Linker.Option.captureStateLayout();
  private static final int OFFSET =
      (int) LAYOUT.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
  private static final ThreadLocal<Errno> PER_THREAD = ThreadLocal.withInitial(Errno::new);

  /** At most one for each carrier, since a thread stays mounted during a call. */
  private static final Queue<Errno> SPARES = new ConcurrentLinkedQueue<>();

  private final NativeBuffer memory = NativeBuffer.allocate((int) LAYOUT.byteSize());
  final MemorySegment segment = MemorySegment.ofBuffer(memory.bytes());

  private Errno() {}

  /** A virtual thread may make only one call in its life, so it borrows. Give it back after. */
  static Errno take() {
    if (!Thread.currentThread().isVirtual()) {
      return PER_THREAD.get();
    }
    Errno spare = SPARES.poll();
    return spare != null ? spare : new Errno();
  }

  /** What the last call of this platform thread left. */
  static int last() {
    return PER_THREAD.get().value();
  }

  void giveBack() {
    if (Thread.currentThread().isVirtual()) {
      SPARES.add(this);
    }
  }

  int value() {
    return memory.bytes().getInt(OFFSET);
  }
}
